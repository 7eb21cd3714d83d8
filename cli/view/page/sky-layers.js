// A layer's random pattern comes from its name. The second nebula without a name is called nebula-2, so moving or removing
// the first would change its pattern.

/** @import { CheckedScene, Keys } from "./scene.js" */

/**
 * Returns a rearranged list, in which the layers that could lose their automatic names state them.
 * @param {CheckedScene} scene @param {string} path @param {Keys[]} before @param {Keys[]} after It shares their objects.
 */
export function withStableNames({ facts }, path, before, after) {
  if (path !== "sky.layers" || !facts) return after;
  const stemOf = (/** @type {Keys} */ layer) => layer.name || facts.resolved.sky.layers[before.indexOf(layer)]?.type;
  const rankIn = (/** @type {Keys[]} */ layers, /** @type {Keys} */ layer) =>
    layers.filter((other) => stemOf(other) === stemOf(layer)).indexOf(layer);
  const isDisturbed = (/** @type {Keys} */ layer) =>
    after.some(
      (other) =>
        before.includes(other) && stemOf(other) === stemOf(layer) && rankIn(before, other) !== rankIn(after, other),
    );
  return after.map((layer) =>
    before.includes(layer) && isDisturbed(layer) ? { ...layer, name: facts.layerNames[before.indexOf(layer)] } : layer,
  );
}
