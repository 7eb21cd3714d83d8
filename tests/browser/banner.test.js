// Runs the web banner in headless Chromium, and compares it with the CPU.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { compareDots, cpuDots, drawnDots, openPaused, seek, writeBanner } from "./banner-support.js";
import { SOFTWARE_WEBGL, greyValues, launchBrowser, openPage, run, scratchFolder, setMedia, until } from "./support.js";

const sets = (...assignments) => assignments.flatMap((assignment) => ["--set", assignment]);
const dark = { "prefers-color-scheme": "dark" };
const small = { width: 970, height: 250 };
let browser;
let script;

before(async () => {
  browser = await launchBrowser(SOFTWARE_WEBGL);
  script = await writeBanner("banner.js", "banner");
});
after(() => browser.close());

function assertSameDots(drawn, expected, label) {
  const result = compareDots(drawn, expected);
  assert.ok(
    result.worst < 0.05 && result.shared > 5000 && result.extra + result.missing < result.shared / 500,
    `${label}: ${JSON.stringify(result)}`,
  );
  return result;
}

/** Returns the mean difference from the CPU's picture, in 8-bit codes, of single pixels and of blocks of 10 by 10. */
async function differenceFromCpu(page, scene, { width, height }) {
  const [drawn, expected] = ["drawn.png", "expected.png"].map((name) => path.join(scratchFolder(), name));
  await page.screenshot({ path: drawn, optimizeForSpeed: true });
  await run(...scene, "--size", `${width}x${height}`, "-o", expected);
  return [1, 10].map((block) => {
    const [ours, theirs] = [drawn, expected].map((file) => greyValues(file, width / block, height / block));
    return ours.reduce((sum, value, i) => sum + Math.abs(value - theirs[i]), 0) / ours.length;
  });
}

/** Opens a page of someone's own site, which has the banner above a long text. */
async function openSite({ head = "", attributes = "", ...options } = {}) {
  const file = path.join(path.dirname(script), "site.html");
  const style = "<style>body { margin: 0; color: #fff; background: #000 }</style>";
  const body = `<div id="box"><black-hole-banner ${attributes}></black-hole-banner></div><p style="height: 300vh"></p>`;
  fs.writeFileSync(file, `<!doctype html>${style}${head}<script src="banner.js" defer></script>${body}`);
  const page = await openPage(browser, `file://${file}`, { viewport: small, ...options });
  await until(() => ask(page, (banner) => banner.shadowRoot.querySelector("canvas").width !== 300));
  return page;
}

function ask(page, question) {
  return page.$eval("black-hole-banner", question);
}

async function clockRuns(page) {
  const time = await ask(page, (banner) => banner.time);
  await page.evaluate(async () => {
    for (let frame = 0; frame < 3; ++frame) await new Promise(requestAnimationFrame);
  });
  return (await ask(page, (banner) => banner.time)) > time;
}

test("over 48 frames at 2950×1120 the dots are within 0.05 pixel of the CPU's", async () => {
  const viewport = { width: 2950, height: 1120 };
  const file = await writeBanner("banner.html", "luminet-moving");
  assert.ok(fs.statSync(file).size < 1e6);
  const page = await openPaused(browser, file, { viewport, media: dark });
  const results = [];
  // The frames are spread over the loop, and reach into the next.
  for (let frame = 0; frame < 48; ++frame) {
    const seconds = (8 * frame) / 30;
    const expected = cpuDots(["luminet-moving", "--size", "2950x1120"], viewport.width, seconds);
    await seek(page, seconds);
    results.push(assertSameDots(await drawnDots(page), await expected, `${seconds} s`));
  }
  const [pixels] = await differenceFromCpu(
    page,
    ["luminet-moving", ...sets(`animation.time=${(8 * 47) / 30}`)],
    viewport,
  );
  const sum = (name) => results.reduce((total, result) => total + result[name], 0);
  console.log(`The worst of ${sum("shared")} dots is ${Math.max(...results.map(({ worst }) => worst))} pixel off.`);
  console.log(`${sum("extra")} are extra and ${sum("missing")} missing. Pixels differ by ${pixels} codes on average.`);
  assert.ok(pixels < 2.5);
  assert.deepEqual(
    [page.problems, page.requests.filter((url) => !/^(blob|data):/.test(url))],
    [[], [`file://${file}`]],
  );
  await page.close();
});

for (const [name, scene] of Object.entries({
  "the default parcels, without a loop": ["luminet", ...sets("style.seed=3")],
  "the default parcels, in a loop": ["banner", ...sets("style.even_parcels=false")],
  "a spinning hole with a hot spot": [
    "banner",
    ...sets("black_hole.spin=0.9", "style.max_order=3", "style.saturation=0.3", "disk.hot_spots=[{}]"),
  ],
  "a see-through disk that runs backwards": [
    "banner",
    ...sets("disk.see_through=true", "camera.hole_tilt=20", "animation.speed=-3", "animation.start=9"),
  ],
  "a pinhole camera": ["banner", ...sets('camera={"type":"pinhole","distance":200,"vertical_fov":6}')],
})) {
  test(`the dots are the CPU's for ${name}`, async () => {
    const page = await openPaused(browser, await writeBanner("banner.html", ...scene), { viewport: small });
    await seek(page, 4.3);
    assertSameDots(await drawnDots(page), await cpuDots([...scene, "--size", "970x250"], small.width, 4.3), name);
    await page.close();
  });
}

test("strokes, faded dots and the scene's own colours look as they do offline", async () => {
  const scene = [
    "banner",
    ...sets("style.arc_style=stroke", "style.doppler_fade=true", "style.theme=blueprint", "style.paper_strength=0.4"),
  ];
  const page = await openPaused(browser, await writeBanner("banner.html", ...scene), { viewport: small });
  await seek(page, 0);
  const [pixels, blocks] = await differenceFromCpu(page, scene, small);
  assert.ok(pixels < 3 && blocks < 2, `${pixels} ${blocks}`);
  await page.close();
});

test("while it plays, the dots stay on the CPU's paths, through the end of the loop", async () => {
  const page = await openSite();
  await seek(page, 4.5);
  await until(() => ask(page, (banner) => banner.time > 5.6 && banner.toggleAttribute("paused")));
  const result = compareDots(
    await drawnDots(page),
    await cpuDots(["banner"], small.width, await ask(page, (banner) => banner.time)),
  );
  // Between two choices of dots, a parcel that has just jumped back still fades out on its old path.
  assert.ok(result.close > 0.9 * (result.shared + result.missing), JSON.stringify(result));
  await page.close();
});

test("it takes its colours from CSS", async () => {
  const head =
    "<style>@media (prefers-color-scheme: light) { body { color: oklch(21.3% 0.008 59); background: #f4ecd8 } }</style>";
  const page = await openSite({ head, attributes: "paused", media: dark });
  assert.ok((await differenceFromCpu(page, ["banner"], small))[0] < 3);
  await setMedia(page, { "prefers-color-scheme": "light" });
  await until(async () => (await differenceFromCpu(page, ["banner", ...sets("style.theme=cream")], small))[0] < 3);
  await page.close();
});

test("it follows its container, with at most two pixels for each of CSS", async () => {
  const page = await openSite({
    attributes: 'paused style="height: 100%"',
    head: "<style>#box { height: 100px }</style>",
    viewport: { width: 400, height: 400, deviceScaleFactor: 3 },
  });
  const size = () =>
    ask(page, (banner) => ["width", "height"].map((side) => banner.shadowRoot.querySelector("canvas")[side]).join("x"));
  assert.equal(await size(), "800x200");
  await page.$eval("#box", (box) => Object.assign(box.style, { width: "250px", height: "350px" }));
  await until(async () => (await size()) === "500x700");
  const expected = await cpuDots(["banner", "--size", "500x700"], 500, 0);
  await until(async () => compareDots(await drawnDots(page), expected).missing < 50);
  assertSameDots(await drawnDots(page), expected, "upright");
  await page.close();
});

test("without a height it has the scene's shape, within its margins and in a flex box", async () => {
  const page = await openSite({ attributes: 'paused style="margin: 0 97px"' });
  const size = () => ask(page, (banner) => [banner.clientWidth, banner.clientHeight]);
  assert.deepEqual(await size(), [776, 200]);
  await page.$eval("#box", (box) => (box.style.display = "flex"));
  assert.deepEqual(await size(), [776, 200]);
  await page.close();
});

test("it pauses out of sight, and for a reader who wants less motion", async () => {
  const page = await openSite();
  await until(() => clockRuns(page));
  await page.evaluate(() => scrollTo(0, 2 * innerHeight));
  await until(async () => !(await clockRuns(page)));
  await page.evaluate(() => scrollTo(0, 0));
  await until(() => clockRuns(page));
  await setMedia(page, { "prefers-reduced-motion": "reduce" });
  await until(async () => !(await clockRuns(page)));
  await seek(page, 0);
  assert.ok((await differenceFromCpu(page, ["banner"], small))[0] < 3);
  await page.close();
});

for (const [name, options] of Object.entries({
  WebGL2: {
    prepare: (page) =>
      page.evaluateOnNewDocument(() => {
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
          return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
        };
      }),
  },
  workers: { head: `<meta http-equiv="Content-Security-Policy" content="worker-src 'none'">` },
})) {
  test(`without ${name} it shows a still`, async () => {
    const page = await openSite(options);
    await sleep(300);
    const [, blocks] = await differenceFromCpu(page, ["banner"], small);
    assert.ok(blocks < 4, String(blocks));
    assert.deepEqual([await clockRuns(page), page.problems], [false, []]);
    await page.close();
  });
}

test("it recovers from a lost context, and from being moved in the page", async () => {
  const page = await openSite();
  await ask(page, (banner) =>
    (window.loss = banner.shadowRoot
      .querySelector("canvas")
      .getContext("webgl2")
      .getExtension("WEBGL_lose_context")).loseContext(),
  );
  await until(async () => !(await clockRuns(page)));
  await page.evaluate(() => window.loss.restoreContext());
  await until(() => clockRuns(page));
  await ask(page, (banner) => banner.toggleAttribute("paused"));
  await seek(page, 0);
  assert.ok((await differenceFromCpu(page, ["banner"], small))[0] < 3);
  await ask(page, (banner) => Promise.all([banner.seek(0), document.body.prepend(banner)]));
  await until(async () => (await differenceFromCpu(page, ["banner"], small))[0] < 3);
  assert.deepEqual(page.problems, []);
  await page.close();
});
