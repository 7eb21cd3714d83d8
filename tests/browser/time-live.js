// Times the viewer and the banner in headless Chromium. scripts/time-live runs it.
import { openPaused, seek, writeBanner } from "./banner-support.js";
import { SOFTWARE_WEBGL, launchBrowser } from "./support.js";
import { onPicture, openViewer, settledHash, startViewer } from "./viewer-support.js";

const DRAGS = 20;

function summary(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1].toFixed(0)} ms, worst ${sorted.at(-1).toFixed(0)} ms`;
}

/** Notes the time of the pointer's last move, and the time and the width of each picture. */
function recordTimes() {
  const canvas = document.getElementById("picture");
  window.pictures = [];
  canvas.addEventListener("pointermove", (event) => (window.moved = event.timeStamp));
  canvas.addEventListener("picture", () => window.pictures.push({ time: performance.now(), width: canvas.width }));
}

/** The first picture of the drag's end is the reply to the first request that holds its last angle. */
function timesOfLastDrag() {
  const requests = window.renderRequests;
  const last = requests.find(({ document }) => document === requests.at(-1).document);
  const first = window.pictures.find(({ time }) => time > last.answered);
  return { draft: first.time - window.moved, width: first.width, exact: window.pictures.at(-1).time - window.moved };
}

function recordRequests() {
  const { fetch } = window;
  window.renderRequests = [];
  window.fetch = async (route, options) => {
    const record = { document: JSON.stringify(JSON.parse(options.body).document) };
    if (route === "render") window.renderRequests.push(record);
    const response = await fetch(route, options);
    record.answered = performance.now();
    return response;
  };
}

/** Each drag has 12 moves, a frame apart, and then lets go. */
async function timeDrags(browser, scene) {
  const viewer = await startViewer(scene);
  const page = await openViewer(browser, viewer, { prepare: (page) => page.evaluateOnNewDocument(recordRequests) });
  await page.evaluate(recordTimes);
  const [x, y] = await onPicture(page, 0.5, 0.5);
  const times = [];
  for (let drag = 0; drag < DRAGS; ++drag) {
    const before = await settledHash(page);
    await page.mouse.move(x, y);
    await page.mouse.down();
    for (let move = 1; move <= 12; ++move) await page.mouse.move(x + 5 * move, y + (drag % 2 === 0 ? 3 : -3) * move);
    await page.mouse.up();
    await page.waitForFunction(() => document.getElementById("status").dataset.state === "exact", { polling: 500 });
    await settledHash(page, before);
    times.push(await page.evaluate(timesOfLastDrag));
  }
  const of = (name) => times.map((time) => time[name]);
  console.log(`${scene}, after a drag's last move`);
  console.log(`  a draft at least ${Math.min(...of("width"))} pixels wide: ${summary(of("draft"))}`);
  console.log(
    `  the exact picture, ${await page.$eval("#picture", (canvas) => canvas.width)} pixels wide: ${summary(of("exact"))}`,
  );
  await page.close();
  await viewer.stop();
}

/** A seek chooses the dots at two times. The window is tiny, so that drawing them without a GPU takes little time. */
async function timeBanner(browser, scene) {
  const page = await openPaused(browser, await writeBanner("banner.html", scene), {
    viewport: { width: 80, height: 30 },
  });
  const times = [];
  for (let i = 0; i < 12; ++i) {
    await page.screenshot();
    const start = performance.now();
    await seek(page, 0.37 * i);
    times.push((performance.now() - start) / 2);
  }
  console.log(`${scene} as a banner, to choose the dots once: ${summary(times.slice(2))}`);
  await page.close();
}

const browser = await launchBrowser();
for (const scene of process.argv.length > 2 ? process.argv.slice(2) : ["gargantua"]) await timeDrags(browser, scene);
await browser.close();
const withWebGl = await launchBrowser(SOFTWARE_WEBGL);
for (const scene of ["luminet-moving", "banner", "luminet"]) await timeBanner(withWebGl, scene);
await withWebGl.close();
