// Helpers for the document. Users' text only ever becomes text nodes.

/**
 * Returns the element of index.html that has this id.
 * @template {Element} T @param {string} id @param {new () => T} type @returns {T}
 */
export function byId(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} with the id ${id}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} [properties] @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {Node[]} children */
export function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * Shows a text in an element, which is hidden while there is none.
 * @param {HTMLElement} target @param {string} text
 */
export function showText(target, text) {
  if (target.textContent !== text) target.textContent = text;
  target.hidden = text === "";
}

/** @param {string} id @param {() => unknown} action */
export function onClick(id, action) {
  byId(id, HTMLButtonElement).addEventListener("click", action);
}
