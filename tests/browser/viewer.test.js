// Uses the viewer's page in headless Chromium.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";

import { launchBrowser, program, run, until } from "./support.js";
import { drag, enter, onPicture, openViewer, settledHash, startViewer, textOf, valueOf } from "./viewer-support.js";

const SCENE = `// My own scene.
{
  "camera": {"type": "pinhole", "distance": 60},  // Not too near.
  "disk": {"outer_radius": 20},
  "style": {"type": "color"},
  "sky": {"layers": [{"type": "stars", "count": 300, "brightest": 0, "faintest": 3}]},
  "image": {"width": 192, "height": 108, "samples": 1}
}
`;
const field = (key) => `[name="${key}"]`;
let browser;

before(async () => (browser = await launchBrowser()));
after(() => browser.close());

/** Defines a test that gets a page and its server. The page must throw no error, and load nothing from elsewhere. */
function viewerTest(name, { scene = "my scene.json", text = SCENE, words = [], viewport }, check) {
  test(name, async () => {
    const viewer = await startViewer(scene, { files: { "my scene.json": text }, words: ["--no-open", ...words] });
    try {
      const page = await openViewer(browser, viewer, { viewport });
      await check(page, viewer).finally(() => page.close());
      assert.deepEqual(page.problems, []);
      assert.deepEqual(
        page.requests.filter((url) => !url.startsWith(viewer.url) && !url.startsWith("data:")),
        [],
      );
    } finally {
      await viewer.stop();
    }
  });
}

/** Makes a change, and returns the hash of the picture that follows it. */
async function hashAfter(page, change) {
  const before = await settledHash(page);
  await change();
  return settledHash(page, before);
}

async function copiedCommand(page, viewer) {
  await browser
    .defaultBrowserContext()
    .overridePermissions(new URL(viewer.url).origin, ["clipboard-read", "clipboard-sanitized-write"]);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await page.click("#copy");
  return until(() => page.evaluate(() => navigator.clipboard.readText()));
}

/** Pastes a command into a shell, and returns the hash of its picture. */
function hashOfCommand(command, viewer) {
  const env = { ...process.env, PATH: `${path.dirname(program)}:${process.env.PATH}` };
  return JSON.parse(execFileSync("sh", ["-c", `${command} --stats --quiet`], { cwd: viewer.folder, env })).pixel_hash;
}

async function pressWith(page, modifiers, key) {
  for (const modifier of modifiers) await page.keyboard.down(modifier);
  await page.keyboard.press(key);
  for (const modifier of modifiers) await page.keyboard.up(modifier);
}

viewerTest(
  "a drag gives a draft, and then the picture of the copied command",
  { scene: "gargantua" },
  async (page, viewer) => {
    await page.$eval("#picture", (canvas) => {
      window.shown = [];
      canvas.addEventListener("picture", () => window.shown.push([canvas.width, canvas.dataset.pixelHash]));
    });
    const hash = await hashAfter(page, () => drag(page, 50, 40));
    const [first, last] = await page.evaluate(() => [window.shown[0], window.shown.at(-1)]);
    assert.ok(first[0] >= 240 && first[0] < last[0] && first[1] === "", String(first));
    const command = await copiedCommand(page, viewer);
    assert.match(command, /^render-blackhole gargantua --set camera.inclination=78.6 --set camera.azimuth=-10 --size /);
    assert.equal(hashOfCommand(command, viewer), hash);
  },
);

viewerTest("a whole gesture is one step of undo and redo", {}, async (page) => {
  const first = await settledHash(page);
  const dragged = await hashAfter(page, () => drag(page, 0, 100));
  const nearer = await hashAfter(page, () => page.mouse.wheel({ deltaY: -100 }));
  assert.equal(await valueOf(page, field("camera.distance")), "54.29");
  assert.equal(await hashAfter(page, () => page.click("#undo")), dragged);
  assert.equal(await hashAfter(page, () => pressWith(page, ["Control"], "z")), first);
  assert.equal(await textOf(page, "#unsaved"), "");
  assert.equal(await hashAfter(page, () => pressWith(page, ["Control", "Shift"], "z")), dragged);
  assert.equal(await hashAfter(page, () => page.click("#redo")), nearer);
});

viewerTest(
  "a camera with a position orbits as one with angles does",
  { words: ["--set", "camera.position=[0,0,50]", "--set", "camera.up_axis=y"] },
  async (page) => {
    await hashAfter(page, () => drag(page, -150, 150));
    await page.type("#search", "camera.position");
    // It is now 30° around from the z axis, and 30° above the plane.
    assert.equal(await valueOf(page, field("camera.position")), "21.651, 25, 37.5");
  },
);

viewerTest("a bad value shows its message beside its control, and the picture stays", {}, async (page) => {
  const hash = await settledHash(page);
  const error = `#common .field:has(${field("black_hole.spin")}) .error`;
  await enter(page, field("black_hole.spin"), "1.5");
  assert.match(await until(() => textOf(page, error)), /1\.5 is out of range/);
  assert.match(await textOf(page, "#key-help"), /black_hole\.spin.*J\/M²/);
  await enter(page, field("black_hole.spin"), "<b>0,5</b>");
  await until(async () => (await textOf(page, error)).includes("<b>0,5</b>"));
  assert.equal(await settledHash(page), hash);
  await hashAfter(page, () => enter(page, field("black_hole.spin"), "0.5"));
  assert.equal(await textOf(page, error), "");
});

viewerTest("sky layers can be added, reseeded, hidden, reordered and removed", {}, async (page, viewer) => {
  const click = (index, label) => page.click(`[data-path="sky.layers.${index}"] [title="${label}"]`);
  await page.click("#section-sky summary");
  await (await page.waitForSelector('[data-path="sky.layers"] select')).select("stars");
  const alone = await settledHash(page);
  await hashAfter(page, () => page.click('[data-path="sky.layers"] .add'));
  const both = await hashAfter(page, () => click(1, "Reseed"));
  assert.equal(await hashAfter(page, () => click(1, "Hide or show")), alone);
  await click(1, "Move earlier");
  await until(() => page.$('[data-path="sky.layers.0"].invisible'));
  // The layer that is now second has kept its stars.
  assert.equal(await settledHash(page), alone);
  const swapped = await hashAfter(page, () => click(0, "Hide or show"));
  assert.notEqual(swapped, alone);
  const removed = await hashAfter(page, () => click(1, "Remove"));
  assert.ok(removed !== both && removed !== alone);
  assert.equal(hashOfCommand(await copiedCommand(page, viewer), viewer), removed);
});

viewerTest("a click shows the ray that trace gives", {}, async (page, viewer) => {
  await page.mouse.click(...(await onPicture(page, 0.35, 0.5)));
  await until(() => textOf(page, "#ray"));
  const [pixel, fate, order, radius, redshift] = await page.$$eval("#ray dd", (cells) =>
    cells.map((cell) => cell.textContent),
  );
  const lines = (
    await run("trace", path.join(viewer.folder, "my scene.json"), "--pixel", pixel.replace(" ", ""))
  ).split("\n");
  const ray = Object.fromEntries(lines[0].split(",").map((name, i) => [name, lines[1].split(",")[i]]));
  assert.deepEqual([pixel, fate, order], ["67, 54", "Hits the disk", ray.order]);
  assert.ok(Math.abs(parseFloat(radius) - ray.radius) < 1e-4, radius);
  assert.ok(Math.abs(redshift.replace("−", "-") - (1 / ray.shift - 1)) < 1e-4, redshift);
  const end = await page.$eval("#ray .path", ({ points }) =>
    Math.hypot(points[points.length - 1].x, points[points.length - 1].y),
  );
  assert.ok(Math.abs(end - ray.radius) < 1e-3, `The path ends at ${end}.`);
});

viewerTest(
  "the time slider shows the film's frames",
  { scene: "films/hot-spot", words: ["--size", "128x72"] },
  async (page, viewer) => {
    await page.focus("#frame");
    const hash = await hashAfter(page, () => page.keyboard.press("ArrowRight"));
    assert.match(await textOf(page, "#frame-text"), /frame 2 of \d+/);
    const frame = path.join(viewer.folder, "frame.png");
    await run("films/hot-spot", "--size", "128x72", "--frames", "2", "-o", frame);
    assert.equal(JSON.parse(await run(frame, "--stats")).pixel_hash, hash);
  },
);

viewerTest("a scene that is edited, saved and reopened is as it was left", {}, async (page, viewer) => {
  await hashAfter(page, () => enter(page, field("camera.distance"), "45"));
  const hash = await hashAfter(page, () => enter(page, field("black_hole.spin"), "0.7"));
  await pressWith(page, ["Control"], "s");
  await until(async () => (await textOf(page, "#unsaved")) === "");
  const expected = SCENE.replace("60", "45").replace("1}\n}", '1},\n  "black_hole": {"spin": 0.7}\n}');
  assert.equal(String(viewer.read("my scene.json")), expected);
  const again = await startViewer("my scene.json", { folder: viewer.folder });
  const reopened = await openViewer(browser, again);
  assert.deepEqual([await settledHash(reopened), await valueOf(reopened, field("black_hole.spin"))], [hash, "0.7"]);
  await reopened.close();
  await again.stop();
});

viewerTest("an export equals the command line's file, and can be cancelled", {}, async (page, viewer) => {
  const exportTo = async (name, status) => {
    await page.click("#open-export");
    await enter(page, "#export-name", name);
    await until(async () => status.test(await textOf(page, "#export-status")));
    await page.click("#export-cancel");
  };
  await hashAfter(page, () => enter(page, field("camera.inclination"), "60"));
  for (const name of ["mine.png", "mine.exr"]) {
    await exportTo(name, /is written/);
    await run(
      path.join(viewer.folder, "my scene.json"),
      "--set",
      "camera.inclination=60",
      "-o",
      path.join(viewer.folder, `cli-${name}`),
    );
    assert.ok(viewer.read(name).equals(viewer.read(`cli-${name}`)), name);
  }
  const files = fs.readdirSync(viewer.folder);
  await page.type("#search", "image.samples");
  await enter(page, field("image.samples"), "65536");
  await exportTo("slow.png", /Rendering… \d+%/);
  await until(async () => /cancelled/.test(await textOf(page, "#export-status")));
  assert.deepEqual(fs.readdirSync(viewer.folder), files);
});

viewerTest("a change on disk is loaded, but replaces unsaved work only when asked", {}, async (page, viewer) => {
  const write = (text) => fs.writeFileSync(path.join(viewer.folder, "my scene.json"), text);
  const distance = () => valueOf(page, field("camera.distance"));
  await hashAfter(page, () => write(SCENE.replace("60", "70")));
  write("{ half a file");
  assert.match(await until(() => textOf(page, "#disk-error")), /my scene\.json:1:3/);
  assert.equal(await textOf(page, "#unsaved"), "edited");
  const mine = await hashAfter(page, () => enter(page, field("camera.distance"), "45"));
  write(SCENE.replace("20", "30"));
  await until(() => textOf(page, "#disk-change"));
  await page.click("#save");
  assert.match(await until(() => textOf(page, "#question-text")), /has changed on disk/);
  await page.click("#question-no");
  assert.equal(String(viewer.read("my scene.json")), SCENE.replace("20", "30"));
  await page.click("#keep");
  assert.deepEqual([await distance(), hashOfCommand(await copiedCommand(page, viewer), viewer)], ["45", mine]);
  write(SCENE.replace("60", "90"));
  await until(() => textOf(page, "#disk-change"));
  await hashAfter(page, () => page.click("#reload"));
  assert.equal(await distance(), "90");
  assert.equal(await hashAfter(page, () => page.click("#undo")), mine);
});

viewerTest("the picture follows a file that the scene names", {}, async (page, viewer) => {
  const paint = (scene) => run(scene, "--size", "32x16", "-o", path.join(viewer.folder, "sky.png"));
  await paint("kerr-flux");
  await page.click("#section-sky summary");
  await (await page.waitForSelector('[data-path="sky.layers"] select')).select("image");
  await page.click('[data-path="sky.layers"] .add');
  await hashAfter(page, () => enter(page, field("sky.layers.1.file"), "sky.png"));
  await until(() => page.requests.filter((url) => url.endsWith("/stamps")).length > 1);
  const hash = await hashAfter(page, () => paint("benchmark"));
  assert.equal(hashOfCommand(await copiedCommand(page, viewer), viewer), hash);
});

viewerTest("a look at another type loses no key", {}, async (page) => {
  const hash = await settledHash(page);
  await page.click("#section-camera summary");
  await hashAfter(page, async () => (await page.waitForSelector(field("camera.type"))).select("distant"));
  assert.match(await textOf(page, "#message"), /lacks distance/);
  assert.equal(await hashAfter(page, () => page.select(field("camera.type"), "pinhole")), hash);
  assert.equal(await textOf(page, "#unsaved"), "");
});

viewerTest("a drag moves only the keys that can move", { scene: "twin", words: ["--size", "64x32"] }, async (page) => {
  await hashAfter(page, () => drag(page, 50, 50));
  assert.deepEqual([await valueOf(page, field("camera.azimuth")), await textOf(page, "#scene-error")], ["0", ""]);
  await page.click("#open-gallery");
  await (await page.waitForSelector('#gallery [name="films/fly-by"]')).click();
  await (await page.waitForSelector("#question-yes", { visible: true })).click();
  await until(async () => (await textOf(page, "#scene-name")) === "films/fly-by");
  await drag(page, 50, 50);
  await until(async () => /has no effect/.test(await textOf(page, "#message")) && !(await textOf(page, "#unsaved")));
});

viewerTest("the scene and its command outlast the program", {}, async (page, viewer) => {
  await hashAfter(page, () => enter(page, field("camera.distance"), "45"));
  const command = await copiedCommand(page, viewer);
  await viewer.stop();
  await until(() => textOf(page, "#unreachable"));
  assert.equal(await copiedCommand(page, viewer), command);
  await (
    await browser.target().createCDPSession()
  ).send("Browser.setDownloadBehavior", { behavior: "allow", downloadPath: path.join(viewer.folder, "downloads") });
  await page.click("#download");
  await until(
    () =>
      fs.existsSync(path.join(viewer.folder, "downloads/my scene.json")) &&
      viewer.read("downloads/my scene.json").length > 0,
  );
  assert.equal(JSON.parse(viewer.read("downloads/my scene.json")).camera.distance, 45);
});

viewerTest("the gallery opens a shipped scene, which is saved as a copy", {}, async (page, viewer) => {
  await hashAfter(page, () => enter(page, field("camera.distance"), "45"));
  await page.click("#open-gallery");
  await until(() => page.$$eval("#gallery canvas", (canvases) => canvases[0]?.width > 100));
  assert.equal((await page.$$("#gallery li")).length, (await run("scenes")).trim().split("\n").length);
  await page.click('#gallery [name="kerr-flux"]');
  assert.match(await until(() => textOf(page, "#question-text")), /unsaved/);
  await hashAfter(page, () => page.click("#question-yes"));
  await page.click("#save");
  await enter(page, "#save-name", "copy.json");
  await until(async () => (await textOf(page, "#scene-name")) === "copy.json");
  assert.equal(String(viewer.read("copy.json")), await run("scenes", "kerr-flux"));
  await page.reload();
  await until(async () => (await textOf(page, "#scene-name")) === "copy.json");
});

viewerTest("the page works by keyboard in a narrow window", { viewport: { width: 360, height: 740 } }, async (page) => {
  const tabTo = (selector) =>
    until(
      async () => (
        await page.keyboard.press("Tab"),
        page.$eval(selector, (target) => target === document.activeElement)
      ),
    );
  await tabTo("#picture");
  await hashAfter(page, () => page.keyboard.press("ArrowUp"));
  await hashAfter(page, () => page.keyboard.press("+"));
  await page.keyboard.press("Enter");
  assert.match(await until(() => textOf(page, "#ray")), /Falls into the hole/);
  await tabTo(field("camera.inclination"));
  await hashAfter(page, () => page.keyboard.press("ArrowDown"));
  assert.deepEqual(
    [await valueOf(page, field("camera.inclination")), await valueOf(page, field("camera.distance"))],
    ["77", "55.56"],
  );
  await page.$$eval(".section", (sections) => sections.forEach((section) => (section.open = true)));
  await page.waitForSelector(field("output.exr_type"));
  const beyondEdge = (controls) =>
    controls.filter((control) => control.getBoundingClientRect().right > innerWidth).length;
  assert.equal(await page.$$eval("button, input, select", beyondEdge), 0);
});

viewerTest(
  "after 1,000 rapid changes the page shows the last, and the server has not grown",
  {},
  async (page, viewer) => {
    const megabytes = () => /VmRSS:\s*(\d+)/.exec(fs.readFileSync(`/proc/${viewer.pid}/status`, "utf8"))[1] / 1024;
    /** Each change follows as soon as the server has taken the one before, so that none is merged with another. */
    const changeRapidly = async (input, first, count) => {
      for (let i = first; i < first + count; ++i) {
        const taken = new Promise((resolve) =>
          new MutationObserver((_, observer) => resolve(observer.disconnect())).observe(
            document.getElementById("scene-name"),
            { childList: true },
          ),
        );
        input.value = i / 20;
        input.dispatchEvent(new Event("change"));
        await taken;
      }
    };
    await page.$eval(field("camera.inclination"), changeRapidly, 1, 200);
    await settledHash(page);
    const [before, requests] = [megabytes(), page.requests.length];
    await page.$eval(field("camera.inclination"), changeRapidly, 201, 1000);
    const hash = await settledHash(page);
    assert.ok(page.requests.slice(requests).filter((url) => url.endsWith("/render")).length >= 1000);
    assert.equal(
      JSON.parse(await run(path.join(viewer.folder, "my scene.json"), "--set", "camera.inclination=60", "--stats"))
        .pixel_hash,
      hash,
    );
    console.log(`The server went from ${before.toFixed(1)} MB to ${megabytes().toFixed(1)} MB.`);
    assert.ok(megabytes() < before + 10);
    await hashAfter(page, () => drag(page, 0, 50));
  },
);
