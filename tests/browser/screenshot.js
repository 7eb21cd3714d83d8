// Takes the manual's picture of the viewer, and writes it to the file that is the argument.
import { launchBrowser, until } from "./support.js";
import { drag, onPicture, openViewer, settledHash, startViewer, textOf } from "./viewer-support.js";

const browser = await launchBrowser();
const viewer = await startViewer("gargantua");
const viewport = { width: 1440, height: 810, deviceScaleFactor: 1.25 };
const page = await openViewer(browser, viewer, { viewport, media: { "prefers-color-scheme": "dark" } });
const before = await settledHash(page);
await drag(page, 0, 12);
await settledHash(page, before);
await page.mouse.click(...(await onPicture(page, 0.565, 0.235)));
await until(() => textOf(page, "#ray"));
await page.hover('[name="camera.inclination"]');
await until(() => page.$eval("#command", (field) => field.value.includes("--set")));
await page.screenshot({ path: process.argv[2], quality: 92 });
await browser.close();
await viewer.stop();
