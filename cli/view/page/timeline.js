// The time slider of a film. It sets animation.time.
import { byId } from "./dom.js";
import { Gestures } from "./editor.js";
import { assignment } from "./scene.js";

/** @import { Editor } from "./editor.js" */

/** @param {Editor} editor */
export function connectTimeline(editor) {
  const slider = byId("frame", HTMLInputElement);
  const gestures = new Gestures();
  slider.addEventListener("input", () => {
    const seconds = (slider.valueAsNumber - 1) / (editor.valid?.facts.fps ?? 1);
    editor.set("animation.time", [assignment("animation.time", seconds)], gestures.next());
  });
  editor.addEventListener("change", () => {
    if (!editor.valid) return;
    const { frames, fps, resolved } = editor.valid.facts;
    const seconds = Number(resolved.animation.time) || 0;
    const frame = Math.round(seconds * fps) + 1;
    byId("timeline", HTMLElement).hidden = frames === 0;
    slider.max = String(frames);
    if (editor.waiting.length === 0) slider.valueAsNumber = frame;
    byId("frame-text", HTMLElement).textContent =
      slider.ariaValueText = `${seconds.toFixed(2)} s · frame ${frame} of ${frames}`;
  });
}
