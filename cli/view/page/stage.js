// Shows pictures, as large as they fit, and decides the sizes at which a scene is rendered.
import { byId } from "./dom.js";

/** @import { ValidScene } from "./scene.js" */

/** A picture is rendered with at most this many pixels for each pixel of CSS. */
const MOST_PIXEL_RATIO = 2;

/**
 * Returns the values of image.width and image.height for a picture that is this many pixels wide. There are none if
 * the scene's own picture is no wider.
 * @param {ValidScene} scene @param {number} pixels @returns {[number, number] | undefined}
 */
export function sizeForWidth({ facts }, pixels) {
  const { width, height } = facts.resolved.image;
  const scale = pixels / (facts.size?.[0] ?? width);
  return scale < 1 ? [Math.max(Math.round(width * scale), 1), Math.max(Math.round(height * scale), 1)] : undefined;
}

/** It sends the event "resize" when there is room for another size, and "picture" when it shows a new one. */
export class Stage extends EventTarget {
  box = byId("stage", HTMLElement);
  canvas = byId("picture", HTMLCanvasElement);
  fullSize = byId("full-size", HTMLInputElement);
  draftSize = [1, 1];

  constructor() {
    super();
    const onResize = () => {
      this.place();
      this.dispatchEvent(new Event("resize"));
    };
    new ResizeObserver(onResize).observe(this.box);
    this.fullSize.addEventListener("change", onResize);
  }

  /**
   * Returns the width in pixels of the scene's finished picture. A figure takes the shape of the latest draft.
   * @param {ValidScene} scene
   */
  finalWidth({ facts }) {
    const [width, height] = facts.size ?? this.draftSize;
    const room = Math.min(this.box.clientWidth, (this.box.clientHeight * width) / height);
    const fitting = Math.max(Math.floor(room * Math.min(devicePixelRatio, MOST_PIXEL_RATIO)), 16);
    return Math.min(this.fullSize.checked ? Infinity : fitting, facts.size?.[0] ?? facts.resolved.image.width);
  }

  /** @param {ImageBitmap} bitmap @param {string} pixelHash It is empty for a draft. */
  show(bitmap, pixelHash) {
    Object.assign(this.canvas, { width: bitmap.width, height: bitmap.height });
    this.canvas.getContext("2d", { willReadFrequently: true })?.drawImage(bitmap, 0, 0);
    if (pixelHash === "") this.draftSize = [bitmap.width, bitmap.height];
    bitmap.close();
    this.canvas.dataset.pixelHash = pixelHash;
    this.place();
    this.canvas.dispatchEvent(new Event("picture"));
    this.dispatchEvent(new Event("picture"));
  }

  /** A picture that nearly fits is shown pixel for pixel, because resampling would blur it. */
  place() {
    const { canvas, box } = this;
    const fit = devicePixelRatio * Math.min(box.clientWidth / canvas.width, box.clientHeight / canvas.height);
    const scale = (Math.abs(fit - 1) < 0.01 ? 1 : fit) / devicePixelRatio;
    const centered = (/** @type {number} */ room, /** @type {number} */ side) =>
      `${Math.round(((room - scale * side) / 2) * devicePixelRatio) / devicePixelRatio}px`;
    Object.assign(canvas.style, {
      left: centered(box.clientWidth, canvas.width),
      top: centered(box.clientHeight, canvas.height),
      width: `${scale * canvas.width}px`,
      height: `${scale * canvas.height}px`,
    });
    canvas.classList.toggle("magnified", fit >= 3 && Boolean(canvas.dataset.pixelHash));
  }
}
