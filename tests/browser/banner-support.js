// Compares the dots that a banner draws with those that the CPU lists.
import fs from "node:fs";
import path from "node:path";

import { openPage, run, scratchFolder } from "./support.js";

export async function writeBanner(name, ...words) {
  const file = path.join(scratchFolder(), name);
  await run(...words, "-o", file);
  return file;
}

/** Opens a banner's page with its clock stopped. */
export async function openPaused(browser, file, options) {
  const page = await openPage(browser, `file://${file}`, options);
  await page.$eval("black-hole-banner", (banner) => banner.toggleAttribute("paused", true));
  return page;
}

export function seek(page, seconds) {
  return page.$eval("black-hole-banner", (banner, time) => banner.seek(time), seconds);
}

/** Returns the dots as lists of the numbers id, order, x, y and size. */
export async function drawnDots(page) {
  const text = await page.$eval("black-hole-banner", (banner) => JSON.stringify(banner.dots().map(Object.values)));
  return JSON.parse(text);
}

/** Returns a function that turns the image plane's coordinates into pixels. */
async function pixelMapping(scene, width) {
  const trace = await run("trace", ...scene, "--pixel", "0,0", "--pixel", `${width - 1},0`);
  const [header, first, last] = trace
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  const [left, right, top] = [first[header.indexOf("x")], last[header.indexOf("x")], first[header.indexOf("y")]].map(
    Number,
  );
  const scale = (width - 1) / (right - left);
  return (x, y) => [0.5 + scale * (x - left), 0.5 + scale * (top - y)];
}

/** Returns the CPU's dots at a time, as a map from "id order" to the places of that parcel's images, in pixels. */
export async function cpuDots(scene, width, seconds) {
  const file = path.join(scratchFolder(), "dots.csv");
  await run(...scene, "--set", `animation.time=${seconds}`, "-o", file);
  const toPixels = await pixelMapping(scene, width);
  const dots = new Map();
  for (const line of fs.readFileSync(file, "utf8").trim().split("\n").slice(1)) {
    const [id, order, x, y] = line.split(",").map(Number);
    dots.set(`${id} ${order}`, [...(dots.get(`${id} ${order}`) ?? []), toPixels(x, y)]);
  }
  fs.rmSync(file);
  return dots;
}

/** Gives the greatest distance in pixels between two dots of one parcel, and counts the dots that only one side has. */
export function compareDots(drawn, expected) {
  const result = { worst: 0, shared: 0, close: 0, extra: 0, missing: 0 };
  for (const [id, order, x, y] of drawn) {
    const places = expected.get(`${id} ${order}`);
    ++result[places ? "shared" : "extra"];
    if (!places) continue;
    const distance = Math.min(...places.map((place) => Math.hypot(place[0] - x, place[1] - y)));
    result.worst = Math.max(result.worst, distance);
    if (distance < 0.05) ++result.close;
  }
  result.missing = [...expected.values()].flat().length - result.shared;
  return result;
}
