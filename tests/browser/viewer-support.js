// Starts the viewer's server, and uses its page as a person would.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import readline from "node:readline";

import { openPage, program, scratchFolder, until } from "./support.js";

/** Starts `view` in a new folder, which gets the files of `files`. */
export async function startViewer(scene, { files = {}, words = ["--no-open"], folder = scratchFolder(), env } = {}) {
  for (const [name, text] of Object.entries(files)) fs.writeFileSync(path.join(folder, name), text);
  const child = spawn(program, ["view", scene, ...words], { cwd: folder, env: { ...process.env, ...env } });
  let errors = "";
  child.stderr.on("data", (text) => (errors += text));
  const exited = once(child, "close");
  const [url] = await Promise.race([once(readline.createInterface(child.stdout), "line"), exited]);
  if (typeof url !== "string") throw new Error(errors);
  return {
    url,
    folder,
    pid: child.pid,
    read: (name) => fs.readFileSync(path.join(folder, name)),
    post: (route, body) =>
      fetch(url + route, {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify(body),
      }),
    /** It throws if the server has ended by itself. */
    async stop() {
      child.kill();
      if ((await exited)[1] !== "SIGTERM") throw new Error(errors);
    },
  };
}

export function textOf(page, selector) {
  return page.$eval(selector, (element) => (element.checkVisibility() ? element.textContent : ""));
}

export function valueOf(page, selector) {
  return page.$eval(selector, (input) => input.value);
}

/** Waits for the exact picture, and returns its hash. If `before` is given, the picture must be another one. */
export async function settledHash(page, before) {
  const hashIfSettled = () =>
    document.getElementById("status").dataset.state === "exact" && document.getElementById("picture").dataset.pixelHash;
  return until(async () => {
    const hash = await page.evaluate(hashIfSettled);
    return hash !== before && hash;
  });
}

export async function openViewer(browser, viewer, options) {
  const page = await openPage(browser, viewer.url, options);
  await settledHash(page);
  await page.waitForSelector("#common");
  return page;
}

/** Replaces the text of a field, and presses Enter. */
export async function enter(page, selector, text) {
  await (await page.waitForSelector(selector)).evaluate((input) => (input.focus(), input.select()));
  await page.keyboard.type(text);
  await page.keyboard.press("Enter");
}

/** Returns the position in the window of a point of the picture, which is given in fractions of its size. */
export async function onPicture(page, x, y) {
  const box = await (await page.$("#picture")).boundingBox();
  return [box.x + x * box.width, box.y + y * box.height];
}

export async function drag(page, right, down, steps = 10) {
  const [x, y] = await onPicture(page, 0.5, 0.5);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps });
  await page.mouse.up();
}
