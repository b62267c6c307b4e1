// What is downloaded before the first step shows, and how the page does without the rest.

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { gzipSync } from "node:zlib";

import { catalogue, commandLine, expect, kernel, needsSplitEngine, test } from "./support/fixtures.js";

const LANDING_BUDGET_BYTES = 900_000;
const EXAMPLE_BUDGET_BYTES = 960_000;

const sizes = new Map();
function gzipped(file) {
  if (!sizes.has(file)) sizes.set(file, gzipSync(readFileSync(file), { level: 9 }).length);
  return sizes.get(file);
}

/** In the page: notes when the panes, the reason and the timeline all have their content. */
function watchForFirstStep() {
  const parts = ["[data-testid=after] .line", "[data-testid=explanation] h2", "[data-testid=step]"];
  new MutationObserver(() => {
    if (parts.every((part) => document.querySelector(part))) window.shownAt ??= Date.now();
  }).observe(document, { childList: true, subtree: true });
}

/** The files that the server sends a new visitor before the first step shows, each as often as it is sent. */
async function firstDownloads(browser, site, fragment) {
  const page = await browser.newPage({ serviceWorkers: "allow" });
  await page.addInitScript(watchForFirstStep);
  site.served = [];
  await page.goto(site.url + fragment);
  const shownAt = await (await page.waitForFunction(() => window.shownAt)).jsonValue();
  await page.close();
  return site.served.filter(({ time }) => time <= shownAt).map(({ file }) => file);
}

/** Keeps `file` from arriving until the function that this gives is called. */
async function holdBack(context, file) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await context.route(`**/${file}`, (route) => released.then(() => route.continue()));
  return release;
}

test("the landing page, and every example and lesson, show their first step within the budget", async ({ browser, site }) => {
  needsSplitEngine();
  test.slow();
  const totals = [];
  for (const fragment of ["", ...catalogue.map(({ name }) => `#example=${name}`), "#example=from-kernel-to-c&step=9999"]) {
    const files = await firstDownloads(browser, site, fragment);
    const names = files.map((file) => basename(file));
    expect(names).toEqual(expect.arrayContaining(["index.html", "page_bg.wasm", "worker_bg.wasm"]));
    const total = files.reduce((sum, file) => sum + gzipped(file), 0);
    expect.soft(total, `${fragment} loads ${names.join(" ")}`).toBeLessThanOrEqual(fragment ? EXAMPLE_BUDGET_BYTES : LANDING_BUDGET_BYTES);
    totals.push(total);
  }
  console.log(`Bytes gzipped before the first step: ${totals[0]} on the landing page, and at most ${Math.max(...totals)}`);
});

test("a link that needs more of the engine than the examples do fetches it on the way", async ({ backview, browser, site }) => {
  needsSplitEngine();
  const source = "func.func private @g() { return }\nfunc.func @f() {\n  call @g() : () -> ()\n  return\n}\n";
  const { hash } = new URL(commandLine(source, "--inline", "--link").trim());
  expect((await firstDownloads(browser, site, hash)).map((file) => basename(file))).toContain("worker_rest.wasm");
  await backview.open(hash);
  await expect(backview.lines(backview.before, "removed").filter({ hasText: "call @g" })).toBeVisible();
});

test("the dock, which comes later, does not push the change out of view", async ({ backview, context, page, site }) => {
  const release = await holdBack(context, "worker_rest.wasm");
  await page.setViewportSize({ width: 1440, height: 760 });
  await page.goto(`${site.url}#example=collapse-of-temp&step=7`);
  const change = backview.after.locator("[data-change]");
  await expect(change).toBeInViewport();
  release();
  await expect(backview.bufferMap).toBeVisible();
  await expect(change).toBeInViewport();
});

test("typing works before CodeMirror arrives, which then takes over the text and the caret", async ({ backview, context, page, site }) => {
  const release = await holdBack(context, "code-field.js");
  await page.goto(site.url);
  await expect(backview.source).toHaveValue(/@kernel/);
  await backview.source.fill(kernel("ed"));
  await backview.source.evaluate((field) => field.setSelectionRange(11, 11));
  await page.keyboard.type("ty");
  await expect(backview.after).toContainText("@tyed");
  const frames = () => Promise.all(["pipeline", "source"].map((name) => page.getByTestId(name).boundingBox()));
  const plainFrames = await frames();

  release();
  await backview.ready();
  await page.keyboard.type("p");
  await expect(backview.after).toContainText("@typed");
  for (const [index, frame] of (await frames()).entries()) {
    for (const side in frame) expect(frame[side], side).toBeCloseTo(plainFrames[index][side], 0);
  }
});

test("if CodeMirror never arrives, the page says so and the plain fields stay", async ({ backview, context, page, site }) => {
  await context.route("**/code-field.js", (route) => route.abort());
  await page.goto(site.url);
  await expect(backview.diagnostics).toContainText("The full editor did not load");
  await backview.pipeline.fill("cse,\nadd-out-parameter");
  await backview.pipeline.press("Enter");
  await expect(backview.pipeline).toHaveValue("cse, add-out-parameter");
  await expect(page.getByTestId("pass")).toContainText(["cse", "add-out-parameter"]);
});
