// Tests the viewer's server without its page.
import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, before, test } from "node:test";

import { root, run, scratchFolder, until } from "./support.js";
import { startViewer } from "./viewer-support.js";

const document = { style: { type: "flux" }, image: { width: 32, height: 16 } };
const scene = { source: { file: "mine.json" }, document };
const slow = { source: { file: "mine.json" }, document: { ...document, image: { samples: 4096 } } };
const outside = scratchFolder();
let viewer;

before(async () => {
  fs.mkdirSync(path.join(outside, "inner"));
  fs.writeFileSync(path.join(outside, "other.json"), "{}");
  viewer = await startViewer("mine.json", {
    files: { "mine.json": JSON.stringify(document) },
    folder: path.join(outside, "inner"),
  });
});
after(() => viewer.stop());

/** Unlike fetch, this sends the path and the headers as they are. Resolves to the status. */
function statusOf(target, headers = {}, method = "GET") {
  return new Promise((resolve, reject) => {
    const options = { host: "127.0.0.1", port: new URL(viewer.url).port, path: target, headers, method };
    http
      .request(options, (response) => resolve(response.resume().statusCode))
      .on("error", reject)
      .end(method === "GET" ? undefined : "{}");
  });
}

const save = (name, more) => viewer.post("save", { ...scene, name, saved: document, ...more });
const exportTo = (name, more) => viewer.post("export", { ...scene, name, job: "export", number: 1, ...more });

test("the server listens on the loopback address alone, and its token is new each time", async () => {
  assert.match(viewer.url, /^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{32}\/$/);
  const port = Number(new URL(viewer.url).port).toString(16).toUpperCase().padStart(4, "0");
  const listening = fs.readFileSync("/proc/net/tcp", "utf8").match(new RegExp(`\\w{8}(?=:${port} 0{8}:0000)`, "g"));
  assert.deepEqual(listening, ["0100007F"]);
  const other = await startViewer("luminet");
  await other.stop();
  assert.notEqual(new URL(other.url).pathname, new URL(viewer.url).pathname);
});

test("a request without the token is refused", async () => {
  const prefix = new URL(viewer.url).pathname;
  const wrong = `/${prefix[1] === "0" ? "1" : "0"}${prefix.slice(2)}`;
  for (const start of ["/", wrong, `${prefix.slice(0, 20)}/`]) {
    assert.deepEqual(
      [await statusOf(start), await statusOf(`${start}main.js`), await statusOf(`${start}start`, {}, "POST")],
      [403, 403, 403],
    );
  }
  assert.deepEqual([await statusOf(prefix), await statusOf(`${prefix}start`, {}, "POST")], [200, 200]);
  assert.equal(await statusOf(`${prefix}../mine.json`), 404);
});

test("Host and Origin must be loopback, on any port", async () => {
  const start = `${new URL(viewer.url).pathname}start`;
  for (const name of ["localhost:9000", "127.0.0.1:1", "[::1]:8080", "LOCALHOST"]) {
    assert.equal(await statusOf(start, { Host: name, Origin: `http://${name}` }, "POST"), 200, name);
  }
  for (const name of ["example.com", "localhost.example.com", "127.0.0.1.example.com:80", "localhost:80@example.com"]) {
    assert.equal(await statusOf(start, { Host: name }, "POST"), 403, name);
    assert.equal(await statusOf(start, { Origin: `http://${name}` }, "POST"), 403, name);
  }
  assert.equal(await statusOf(start, { Origin: "null" }, "POST"), 403);
});

test("no path leads out of the folder", async () => {
  fs.symlinkSync(outside, path.join(viewer.folder, "up"));
  for (const name of ["link.json", "link.png", "frame-0001.png"])
    fs.symlinkSync(path.join(outside, name), path.join(viewer.folder, name));
  fs.symlinkSync(outside, path.join(viewer.folder, "film.mp4.frames"));
  for (const stem of ["../new", "a/../../new", path.join(outside, "new"), "../inner-2/new", "up/new", "link"]) {
    assert.equal((await save(`${stem}.json`, { replace: true })).status, 403, stem);
    assert.equal((await exportTo(`${stem}.png`, { replace: true })).status, 403, stem);
  }
  for (const name of ["frame-####.png", "film.mp4"])
    assert.equal((await exportTo(name, { replace: true })).status, 403, name);
  for (const source of [{ file: "../other.json" }, { file: "up/other.json" }, { shipped: "../golden/manifest" }]) {
    assert.equal((await viewer.post("open", { source })).status, 403);
  }
  assert.deepEqual(fs.readdirSync(outside).sort(), ["inner", "other.json"]);
});

test("a file is replaced only on request, and an input never", async () => {
  for (const [write, name] of [
    [save, "taken.json"],
    [exportTo, "taken.png"],
  ]) {
    fs.writeFileSync(path.join(viewer.folder, name), "precious");
    assert.equal((await write(name)).status, 409);
    assert.equal(String(viewer.read(name)), "precious");
    assert.equal((await write(name, { replace: true })).status, 200);
    assert.notEqual(String(viewer.read(name)), "precious");
  }
  assert.equal((await save("mine.json", { saved: {} })).status, 409);
  assert.equal((await save("taken.png", { replace: true })).status, 422);
  const starry = { style: { type: "color" }, sky: { layers: [{ type: "stars" }] } };
  const refusal = await exportTo("mine.json", { document: starry, replace: true });
  assert.match(await refusal.text(), /the scene/);
  assert.deepEqual(JSON.parse(viewer.read("mine.json")), document);
});

test("an export that resumes keeps the finished frames", async () => {
  const film = { document: { ...document, animation: { duration: 0.1 } }, replace: true };
  const identityOf = (name) => fs.statSync(path.join(viewer.folder, name)).ino;
  assert.equal((await exportTo("take-#.png", film)).status, 200);
  const first = identityOf("take-1.png");
  fs.rmSync(path.join(viewer.folder, "take-3.png"));
  assert.equal((await exportTo("take-#.png", { ...film, resume: true })).status, 200);
  assert.ok(identityOf("take-1.png") === first && viewer.read("take-3.png").length > 0);
});

test("a shipped scene that names files still finds them once it is saved", async () => {
  const source = { shipped: "skies/orion" };
  const shipped = await (await viewer.post("open", { source })).json();
  assert.equal((await save("orion.json", { source, document: shipped })).status, 200);
  assert.equal(String(viewer.read("orion.json")), await run("scenes", "skies/orion"));
  const hashOf = async (name) => JSON.parse(await run(name, "--size", "48x27", "--stats")).pixel_hash;
  assert.equal(await hashOf(path.join(viewer.folder, "orion.json")), await hashOf("skies/orion"));
});

test("a newer render cancels an older one, and never the reverse", async () => {
  const isRunning = async () => (await viewer.post("progress", { job: "a" })).json();
  const older = viewer.post("render", { ...slow, job: "a", number: 2 });
  await until(isRunning);
  assert.equal((await viewer.post("render", { ...scene, job: "a", number: 1 })).status, 204);
  assert.equal((await viewer.post("render", { ...scene, job: "b", number: 3 })).status, 200);
  assert.ok(await isRunning());
  assert.equal((await viewer.post("render", { ...scene, job: "a", number: 3 })).status, 200);
  assert.equal((await older).status, 204);
});

test("a malformed request gets a message, and the server goes on", async () => {
  const bodies = [
    null,
    [],
    7,
    {},
    { ...scene, document: 7, set: [], job: "a", number: 1 },
    { ...scene, size: [0, "x"], point: [] },
  ];
  for (const route of ["open", "schema", "edit", "command", "render", "ray", "save", "export"]) {
    for (const body of route === "open" ? bodies.slice(0, 4) : bodies) {
      const response = await viewer.post(route, body);
      assert.ok([400, 422].includes(response.status) && (await response.text()), `${route} ${JSON.stringify(body)}`);
    }
  }
  assert.equal((await viewer.post("start", {})).status, 200);
});

test("the form describes every key of the JSON Schema", async () => {
  const { sections, common } = await (await viewer.post("schema", { length: "M" })).json();
  const described = sections.flatMap(({ key, kinds }) =>
    kinds.flatMap(({ fields }) => fields.map((field) => `${key}.${field.key}`)),
  );
  const published = Object.entries(JSON.parse(await run("schema")).properties).flatMap(([key, section]) =>
    (section.oneOf ?? [section]).flatMap((kind) => Object.keys(kind.properties ?? {}).map((name) => `${key}.${name}`)),
  );
  assert.deepEqual(
    described,
    published.filter((name) => !name.endsWith(".type")),
  );
  assert.deepEqual(
    common.filter((name) => !described.includes(name)),
    [],
  );
});

test("a port in use and a bad scene are errors", async () => {
  await assert.rejects(
    startViewer("luminet", { words: ["--no-open", "--port", new URL(viewer.url).port] }),
    /--port \d+: cannot listen/,
  );
  await assert.rejects(
    startViewer("bad.json", { files: { "bad.json": '{"camra": {}}' } }),
    /bad\.json:1:2: camra: unknown key/,
  );
});

test("the browser is started with the address", async () => {
  const folder = scratchFolder();
  fs.writeFileSync(path.join(folder, "xdg-open"), '#!/bin/sh\necho "$@" >opened\n', { mode: 0o755 });
  const other = await startViewer(path.join(root, "scenes/luminet.json"), { folder, words: [], env: { PATH: folder } });
  await until(() => fs.existsSync(path.join(folder, "opened")) && other.read("opened").length > 0).finally(other.stop);
  assert.equal(String(other.read("opened")), `${other.url}\n`);
});
