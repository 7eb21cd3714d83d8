// Draws the path of a ray from above and from the side, with the camera to the left.
import { element, svgElement } from "./dom.js";
import { clamp } from "./scene.js";

/** @import { RayPath } from "./server.js" */

/** @param {number} radius */
function circlePath(radius) {
  return `M${radius},0A${radius},${radius} 0 1 0 ${-radius},0A${radius},${radius} 0 1 0 ${radius},0Z`;
}

/**
 * @param {string} caption @param {number[][]} points @param {SVGElement} gas @param {RayPath} path
 * @param {number} reach @param {boolean} endsOnDisk
 */
function view(caption, points, gas, path, reach, endsOnDisk) {
  const [x, y] = points.at(-1) ?? [0, 0];
  const drawing = svgElement(
    "svg",
    {
      viewBox: `${-reach} ${-reach} ${2 * reach} ${2 * reach}`,
      role: "img",
      "aria-label": `The ray's path: ${caption}`,
    },
    gas,
    svgElement("circle", { class: "hole", r: path.horizon }),
    svgElement("polyline", { class: "path", points: points.join(" ") }),
    ...(endsOnDisk ? [svgElement("circle", { class: "hit", cx: x, cy: y, r: reach / 22 })] : []),
  );
  return element("figure", {}, drawing, element("figcaption", {}, caption));
}

/** @param {RayPath} path @param {number} hitRadius It is 0 unless the ray meets the gas. @param {boolean} endsOnDisk */
export function rayViews(path, hitRadius, endsOnDisk) {
  const angle = (path.cameraAzimuth * Math.PI) / 180;
  const points = path.points.map(([x, y, z]) => [
    -(x * Math.cos(angle) + y * Math.sin(angle)),
    y * Math.cos(angle) - x * Math.sin(angle),
    -z,
  ]);
  const nearest = points.reduce((least, point) => Math.min(least, Math.hypot(...point)), Infinity);
  const needed = clamp(Math.max(1.35 * hitRadius, 1.6 * nearest), 7 * path.horizon, 200 * path.horizon);
  // A disk that nearly fits is shown whole.
  const reach = path.disk[1] < 1.7 * needed ? Math.max(needed, 1.1 * path.disk[1]) : needed;
  const [inner, outer] = path.disk.map((radius) => Math.min(radius, 2 * reach));
  const annulus = svgElement("path", { class: "gas", d: outer > inner ? circlePath(outer) + circlePath(inner) : "" });
  const edgeOn = svgElement("path", {
    class: "gas-edge-on",
    d: outer > inner ? `M${-outer},0H${-inner}M${inner},0H${outer}` : "",
  });
  return [
    view(
      "From above",
      points.map(([x, y]) => [x, y]),
      annulus,
      path,
      reach,
      endsOnDisk,
    ),
    view(
      "From the side",
      points.map(([x, , z]) => [x, z]),
      edgeOn,
      path,
      reach,
      endsOnDisk,
    ),
  ];
}
