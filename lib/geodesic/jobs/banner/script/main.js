// Defines the banner's element. banner_file.cpp joins all the modules into one function, which ends by calling `start`.
import { serveSegments } from "./dot-worker.js";
import { Player } from "./player.js";

/** @import { Plate } from "./plate.js" */

/** @param {HTMLElement} host @param {Plate} plate */
function styledRoot(host, { aspect, colors }) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`
    :host { display: block; position: relative; overflow: hidden;
            ${colors ? `color: ${colors.ink}; background-color: ${colors.ground};` : ""} }
    :host::before { content: ""; display: block; width: 100vw; max-width: 100%; aspect-ratio: ${aspect}; }
    :host([hidden]) { display: none; }
    canvas { position: absolute; inset: 0; width: 100%; height: 100%; transition: color 1ms; }`);
  return Object.assign(host.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] });
}

/** @param {HTMLElement} host */
function describeAsPicture(host) {
  host.role ??= "img";
  host.ariaLabel ??= "A disk of gas around a black hole, drawn in dots";
}

/** @param {Plate} plate @param {string} workerProgram */
function elementClass(plate, workerProgram) {
  return class extends HTMLElement {
    static observedAttributes = ["paused"];
    #root = styledRoot(this, plate);
    #time = plate.film.time;
    #player = /** @type {Player | null} */ (null);

    connectedCallback() {
      describeAsPicture(this);
      this.#player = new Player(this, this.#root, plate, workerProgram, this.#time);
    }

    disconnectedCallback() {
      this.#time = this.time;
      this.#player?.close();
      this.#player = null;
    }

    attributeChangedCallback() {
      this.#player?.update();
    }

    get time() {
      return this.#player?.time ?? this.#time;
    }

    get paused() {
      return this.hasAttribute("paused");
    }

    set paused(isPaused) {
      this.toggleAttribute("paused", Boolean(isPaused));
    }

    get running() {
      return this.#player?.isRunning ?? false;
    }

    /** @param {number} seconds */
    async seek(seconds) {
      if (!Number.isFinite(seconds)) throw new TypeError(`The time must be a number of seconds, not ${seconds}.`);
      this.#time = seconds;
      await this.#player?.seek(seconds);
    }

    dots() {
      return this.#player?.dots() ?? [];
    }
  };
}

/** @param {Function} program The joined modules. @param {Plate | undefined} plate A worker gets none. */
export function start(program, plate) {
  if (!plate) return serveSegments();
  const name = document.currentScript?.dataset.element ?? "black-hole-banner";
  if (!customElements.get(name)) customElements.define(name, elementClass(plate, `(${program})();`));
}
