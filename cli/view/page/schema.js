// The descriptions of a scene's keys, as key_descriptions.cpp gives them.

/**
 * @typedef {object} Field
 * @property {string} key
 * @property {"flag" | "number" | "integer" | "word" | "color" | "numbers" | "words" | "text" | "changes" | "items"} kind
 * @property {string} help
 * @property {string} unit
 * @property {number} min
 * @property {number} max
 * @property {boolean} excludesEnds
 * @property {string[]} words For a number or a colour, these may stand in its place.
 * @property {any} default
 * @property {Section} [item] It describes the items of a list of objects.
 */

/** @typedef {{name: string, help: string, fields: Field[]}} Kind A section without a `type` has one, with no name. */
/** @typedef {{key: string, help: string, kinds: Kind[]}} Section */
/** @typedef {{sections: Section[], common: string[]}} Schema */

/** @param {string} key */
export function labelOf(key) {
  return key[0].toUpperCase() + key.slice(1).replaceAll("_", " ");
}

/** @param {number} number */
function shortNumber(number) {
  const isLong =
    number !== 0 && (Math.abs(number) >= 1e6 || Math.abs(number) < 1e-4) && !/[1-9]\d{3}/.test(String(number));
  return (isLong ? number.toExponential().replace("e+", "e") : String(number)).replace(/^-/, "−");
}

/**
 * Returns sentences with a key's help, range, unit and default.
 * @param {Field} field
 */
export function helpOf(field) {
  const sentences = [field.help];
  if (field.max > field.min) {
    const [min, max] = [field.min, field.max].map(shortNumber);
    const range = field.excludesEnds ? `Between ${min} and ${max}` : `From ${min} to ${max}`;
    sentences.push(`${[`${range} ${field.unit}`.trim(), ...field.words].join(", or ")}.`);
  } else if (field.kind === "words") {
    sentences.push(`Any of ${field.words.join(", ")}.`);
  }
  const shown = typeof field.default === "string" ? field.default : JSON.stringify(field.default);
  if (shown && !field.item) sentences.push(`The default is ${shown}.`);
  return sentences.join(" ");
}

/**
 * Returns the kind that an object of a scene has.
 * @param {Section} section @param {{type?: string} | undefined} keys
 */
export function kindOf(section, keys) {
  return section.kinds.find((kind) => kind.name === keys?.type) ?? section.kinds[0];
}
