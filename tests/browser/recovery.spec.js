// The page outlives its engine.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, kernel, test } from "./support/fixtures.js";

/** No program is known to break the engine, so the message that would run one is spoilt or lost on its way. */
function sabotage() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (question) {
    const source = question.Run?.Text[0].source ?? "";
    if (!source.includes("@hang")) post.call(this, source.includes("@panic") ? "not a question" : question);
  };
}

test.beforeEach(({ page }) => page.addInitScript(sabotage));

test("after a panic the page says so, keeps the text and the panes, and runs the next edit", async ({ backview, page }) => {
  await backview.open();
  await backview.write(kernel("panic"));
  await expect(backview.diagnostics).toContainText(/crashed.*panicked.*restarted/s);
  await expect(backview.source).toContainText("@panic");
  await expect(page.getByTestId("stale")).toBeVisible();
  await backview.choose("Insert a back-view");
  await expect(backview.after).toContainText("back-view");

  await backview.write(kernel("calm"));
  await expect(backview.after).toContainText("@calm");
  await expect(backview.diagnostics).toHaveCount(0);
});

test("after a hang the page says so, keeps the text, and runs the next edit", async ({ backview, page }) => {
  await page.clock.install();
  await backview.open();
  await backview.write(kernel("hang"));
  await expect(page.getByText("Running…")).toBeVisible();
  await page.clock.fastForward(31_000);
  await expect(backview.diagnostics).toContainText(/no answer.*restarted/);
  await expect(backview.source).toContainText("@hang");

  await backview.write(kernel("calm"));
  await expect(backview.after).toContainText("@calm");
});

test("an edit does not wait for a run that hangs", async ({ backview, page }) => {
  await page.clock.install();
  await backview.open();
  await backview.write(kernel("hang"));
  await expect(page.getByText("Running…")).toBeVisible();
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
  await backview.write(kernel("calm"));
  await expect(backview.after).toContainText("@calm");
});

test("an engine that does not load is reported", async ({ backview, context, page, site }) => {
  await context.route("**/worker_bg.wasm.xz", (route) => route.abort());
  await page.goto(site.url);
  await expect(backview.diagnostics).toContainText("could not start");
  await expect(backview.source).toContainText("@kernel");
});

for (const [what, damage] of [
  ["cut off", (bytes) => bytes.subarray(0, bytes.length >> 1)],
  ["changed", (bytes) => Buffer.from(bytes).fill(0, 9000, 9001).fill(1, 9001, 9002)],
  ["another file", () => "<!doctype html><title>Sign in</title>"],
]) {
  test(`so is an engine whose download is ${what}`, async ({ backview, context, page, site }) => {
    await context.route("**/worker_bg.wasm.xz", (route) => {
      return route.fulfill({ body: damage(readFileSync(join(site.folder, route.request().url().slice(site.url.length)))) });
    });
    await page.goto(site.url);
    await expect(backview.diagnostics).toContainText(/could not start.*cut off or damaged/);
  });
}

test("so is a later part of it, and the next edit tries again", async ({ backview, context }) => {
  await context.route("**/worker_check.wasm.xz", (route) => route.fulfill({ status: 503 }));
  await backview.open();
  await expect(backview.diagnostics).toContainText(/worker_check\.wasm\.xz did not load.*503/);
  await backview.choose("Insert a back-view");
  await expect(backview.after).toContainText("back-view");

  await context.unroute("**/worker_check.wasm.xz");
  await backview.write(kernel("calm"));
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  await expect(backview.diagnostics).toHaveCount(0);
});
