// Shows the ray of one pixel, and follows it as the scene changes.
import { byId, element, onClick } from "./dom.js";
import { showError, showMessage } from "./messages.js";
import { rayViews } from "./ray-views.js";
import { clamp, significant } from "./scene.js";
import { bare, call } from "./server.js";
import { sizeForWidth } from "./stage.js";

/** @import { Editor } from "./editor.js" */
/** @import { ValidScene } from "./scene.js" */
/** @import { RayEnd } from "./server.js" */
/** @import { Stage } from "./stage.js" */

const FATES = {
  horizon: "Falls into the hole",
  disk: "Hits the disk",
  sky: "Escapes to the sky",
  failed: "The solver gave up",
};

/**
 * A ray passes through a volume, so its order, radius and redshift are those of its first crossing of the gas's midplane.
 * @param {RayEnd} ray @param {RayEnd | undefined} midplane @param {string} unit @returns {string[][]}
 */
function factsOf(ray, midplane, unit) {
  const crossesGas = midplane?.fate === "disk";
  const light = crossesGas ? midplane : ray;
  const isOnGas = light.fate === "disk";
  return [
    ["Fate", crossesGas ? `Crosses the gas, then ${FATES[ray.fate].toLowerCase()}` : FATES[ray.fate]],
    ["Order", isOnGas ? String(light.order) : "—"],
    ["Radius", isOnGas ? `${significant(light.radius, 6)} ${unit}` : "—"],
    ["Redshift z", light.shift > 0 ? (1 / light.shift - 1).toFixed(4).replace("-", "−") : "—"],
  ];
}

export class RayPanel {
  panel = byId("ray", HTMLElement);
  marker = byId("marker", HTMLElement);
  /**
   * The point that is inspected, as fractions of the picture's width and height.
   * @type {[number, number] | null}
   */
  point = null;
  requests = 0;

  /** @param {Editor} editor @param {Stage} stage */
  constructor(editor, stage) {
    this.editor = editor;
    this.stage = stage;
    stage.addEventListener("picture", () => void this.refresh());
    stage.addEventListener("resize", () => this.placeMarker());
    onClick("close-ray", () => {
      this.close();
      stage.canvas.focus();
    });
  }

  /** @param {number} x @param {number} y */
  inspect(x, y) {
    if (!this.editor.valid?.facts.isCameraView) return showMessage("Only a camera's picture has a ray for each pixel.");
    this.point = [clamp(x, 0, 1), clamp(y, 0, 1)];
    void this.refresh();
  }

  /** @param {number} right @param {number} down */
  shift(right, down) {
    const [x, y] = this.point ?? [0.5, 0.5];
    this.inspect(x + right, y + down);
  }

  close() {
    ++this.requests;
    this.point = null;
    this.panel.hidden = this.marker.hidden = true;
  }

  placeMarker() {
    if (!this.point) return;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.stage.canvas;
    Object.assign(this.marker.style, {
      left: `${offsetLeft + this.point[0] * offsetWidth}px`,
      top: `${offsetTop + this.point[1] * offsetHeight}px`,
    });
    this.marker.hidden = false;
    this.panel.classList.toggle("at-right", this.point[0] < 0.5 && this.point[1] > 0.6);
  }

  async refresh() {
    const scene = this.editor.valid;
    if (!this.point || !scene?.facts.isCameraView) return this.close();
    this.placeMarker();
    await this.trace(scene, this.point).catch((error) => {
      this.close();
      showError(error);
    });
  }

  /** @param {ValidScene} scene @param {[number, number]} point */
  async trace(scene, point) {
    const request = ++this.requests;
    const size = sizeForWidth(scene, this.stage.finalWidth(scene));
    const { pixel, ray, midplane, path } = await call("ray", { ...bare(scene), size, point });
    if (request !== this.requests) return;
    const facts = [["Pixel", pixel.join(", ")], ...factsOf(ray, midplane, scene.facts.resolved.units.length)];
    byId("ray-facts", HTMLElement).replaceChildren(
      ...facts.flatMap(([name, value]) => [element("dt", {}, name), element("dd", {}, value)]),
    );
    const views = path ? rayViews(path, (midplane ?? ray).radius, ray.fate === "disk") : [];
    byId("ray-views", HTMLElement).replaceChildren(...views);
    this.panel.hidden = false;
  }
}
