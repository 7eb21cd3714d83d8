// Requests to the program. The page's address holds the token, so relative addresses carry it too.

/** @import { CheckedScene, Draft, Keys, Source } from "./scene.js" */
/** @import { Schema } from "./schema.js" */

/** @typedef {{fate: "horizon" | "disk" | "sky" | "failed", order: number, radius: number, shift: number}} RayEnd */
/** @typedef {{points: [number, number, number][], cameraAzimuth: number, horizon: number, disk: [number, number]}} RayPath */
/** @typedef {{pixel: [number, number], ray: RayEnd, midplane?: RayEnd, path: RayPath | null}} PixelRay */
/** @typedef {Draft & {size?: [number, number]}} SizedScene The size is that of `--size`. */

/**
 * Each route's request and reply.
 * @typedef {object} Routes
 * @property {[{}, {source: Source, folder: string, set: string[]}]} start
 * @property {[{source: Source}, Keys]} open
 * @property {[{files: string[]}, string[]]} stamps Each changes whenever its file does.
 * @property {[{}, {name: string, summary: string}[]]} gallery
 * @property {[{length: string}, Schema]} schema
 * @property {[Draft & {set: string[]}, CheckedScene]} edit
 * @property {[SizedScene & {output: string}, string]} command
 * @property {[SizedScene & {point: [number, number]}, PixelRay]} ray The point is in fractions of the picture.
 * @property {[Draft & {name: string, saved: Keys, replace: boolean}, Draft]} save
 * @property {[{job: string}, {done: number, task: string} | null]} progress
 */

/** The server has refused to replace a file. The request may be repeated with `replace`. */
export class Conflict extends Error {}

/** The program has stopped, or the tunnel to it has. The watcher of the scene's file reports that. */
export class Unreachable extends Error {}

/** @param {string} route @param {object} body @param {RequestInit} [options] */
async function post(route, body, options) {
  const request = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    ...options,
  };
  const response = await fetch(route, request).catch(() => {
    throw new Unreachable("The program does not answer.");
  });
  if (response.ok) return response;
  throw new (response.status === 409 ? Conflict : Error)((await response.text()) || response.statusText);
}

/**
 * @template {keyof Routes} Route
 * @param {Route} route @param {Routes[Route][0]} body @returns {Promise<Routes[Route][1]>}
 */
export async function call(route, body) {
  return (await post(route, body)).json();
}

/**
 * Leaves out what a checked scene has beyond its keys.
 * @param {Draft} scene @returns {Draft}
 */
export function bare({ source, document }) {
  return { source, document };
}

/** A series of long requests, of which each cancels the one before. */
export class JobSeries {
  name = crypto.randomUUID();
  number = 0;

  constructor() {
    addEventListener("pagehide", () => this.cancel());
  }

  /**
   * Resolves to null if the job is cancelled.
   * @param {"render" | "export"} route @param {object} body @param {(done: number, task: string) => void} [onProgress]
   */
  async run(route, body, onProgress) {
    const number = ++this.number;
    let isRunning = true;
    const poll = async () => {
      const progress = isRunning ? await call("progress", { job: this.name }).catch(() => null) : null;
      if (!isRunning || number !== this.number) return;
      if (progress) onProgress?.(progress.done, progress.task);
      setTimeout(poll, 200);
    };
    if (onProgress) setTimeout(poll, 200);
    const response = await post(route, { ...body, job: this.name, number }).finally(() => (isRunning = false));
    return response.status === 204 ? null : response;
  }

  cancel() {
    post("cancel", { job: this.name, number: this.number }, { keepalive: true }).catch(() => null);
  }
}

/** @typedef {{bitmap: ImageBitmap, pixelHash: string, warnings: string[]}} Picture */

/** @param {Response} response @returns {Promise<Picture>} */
export async function pictureOf(response) {
  return {
    ...JSON.parse(response.headers.get("Picture-Facts") ?? ""),
    bitmap: await createImageBitmap(await response.blob()),
  };
}
