// What the tests in headless Chromium share: the program, the browser, and scratch folders.
import { execFile, execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";

import puppeteer from "puppeteer-core";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = path.join(root, process.env.BUILD_FOLDER ?? "build", "render-blackhole");

const folders = [];
process.on("exit", () => folders.forEach((folder) => fs.rmSync(folder, { recursive: true, force: true })));

export function scratchFolder() {
  folders.push(fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "render-blackhole-"))));
  return folders.at(-1);
}

/** Runs the program, and returns its standard output. */
export async function run(...words) {
  return (await promisify(execFile)(program, words)).stdout;
}

/** These flags give WebGL2 without a GPU. All drawing then takes much of the CPU, so the viewer is run without them. */
export const SOFTWARE_WEBGL = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];

export function launchBrowser(flags = ["--disable-gpu"]) {
  const sandbox = process.getuid() === 0 ? ["--no-sandbox"] : [];
  return puppeteer.launch({
    executablePath: execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
    pipe: true,
    args: ["--disable-component-update", "--disable-quic", ...sandbox, ...flags],
  });
}

/** Opens a page, whose member `problems` collects its uncaught errors, and `requests` the addresses that it loads. */
export async function openPage(browser, url, { viewport = { width: 1280, height: 800 }, media = {}, prepare } = {}) {
  const page = Object.assign(await browser.newPage(), { problems: [], requests: [] });
  page.on("pageerror", (error) => page.problems.push(error.message));
  page.on("request", (request) => page.requests.push(request.url()));
  await page.setViewport(viewport);
  await setMedia(page, media);
  await prepare?.(page);
  await page.goto(url);
  return page;
}

export function setMedia(page, media) {
  return page.emulateMediaFeatures(Object.entries(media).map(([name, value]) => ({ name, value })));
}

/** Returns the first result of `check` that is true, or throws after a minute. */
export async function until(check) {
  for (const end = Date.now() + 60000; Date.now() < end; await sleep(20)) {
    const result = await check();
    if (result) return result;
  }
  throw new Error(`This never held: ${check}`);
}

/** Returns the 8-bit grey values of a picture file, row by row, after scaling it to this size. */
export function greyValues(file, width, height) {
  const filter = `format=gray,scale=${width}:${height}:flags=area`;
  return execFileSync("ffmpeg", ["-v", "error", "-i", file, "-vf", filter, "-f", "rawvideo", "-"], { maxBuffer: 1e8 });
}
