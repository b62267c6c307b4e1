// The site without a network, with a server that fails, and from one release to the next.

import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/site.js";

const BUILT = readdirSync(DIST).find((entry) => entry.startsWith("release-"));
const HTML = { "content-type": "text/html" };

/** A copy of the site that scripts/bundle might have made from other sources. Its example `alloc` shows its name. */
function anotherRelease(outputDir, name) {
  const folder = join(outputDir, name);
  cpSync(DIST, folder, { recursive: true });
  renameSync(join(folder, BUILT), join(folder, name));
  for (const file of ["index.html", "service-worker.js"].map((file) => join(folder, file))) {
    writeFileSync(file, readFileSync(file, "utf8").replaceAll(BUILT, name));
  }
  writeFileSync(join(folder, name, "examples/alloc.mlir"), `func.func private @"${name}"()`);
  return folder;
}

const pageOf = (release) => readFileSync(join(DIST, "index.html"), "utf8").replaceAll(BUILT, release);

test("a stale index.html, whose release is gone, starts the newest release", async ({ backview, page, site }) => {
  site.fault = (path, response) => path === "" && response.writeHead(200, HTML).end(pageOf("release-1"));
  await backview.open("#example=alloc");
  await expect(backview.after).toContainText("@kernel");
  await expect(page.locator(".page")).toHaveCSS("display", "flex");
});

test("where no release loads, the page says so", async ({ page, site }) => {
  site.fault = (path, response) => path.startsWith("release-") && response.writeHead(404).end();
  await page.goto(site.url);
  await expect(page.getByText(/could not start.*page\.js/)).toBeVisible();
});

test("without a service worker, the page does not claim to be ready offline", async ({ backview, page }) => {
  await backview.open();
  await expect(backview.verdict).toBeVisible();
  await expect(page.getByText("Ready offline")).toBeHidden();
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  const isReady = (page) => expect(page.getByText("Ready offline")).toBeVisible();
  const storedReleases = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split("/").at(-2)));

  test("once the page says that it is ready, examples that were never opened work offline", async ({ backview, page, site }) => {
    await backview.open();
    await isReady(page);
    site.close();
    await page.reload();
    await backview.chooseExample("A reshaped temporary");
    await expect(backview.after).toContainText("memref.reshape");
    await isReady(page);
  });

  test("the stored page opens when the server fails, is silent, or names a release that it lacks", async ({ backview, page, site }) => {
    await backview.open();
    await isReady(page);
    for (const fault of [
      (_, response) => response.writeHead(503).end("Down for maintenance"),
      (path, response) => path === "" && response.writeHead(200, HTML).end(pageOf("release-1")),
      (_, response) => response.writeHead(200, HTML).write("<!doctype html>") || true,
      () => true,
    ]) {
      site.fault = fault;
      await page.reload();
      await backview.ready();
      await expect(page.locator("script")).toHaveAttribute("data-release", BUILT);
    }
  });

  test("a server that redirects to index.html does not break offline use", async ({ backview, page, site }) => {
    site.fault = (path, response) => path === "" && response.writeHead(302, { location: "index.html" }).end();
    await backview.open();
    await isReady(page);
    await backview.open("#example=alloc");
    expect(page.url()).toContain("index.html");
    site.close();
    for (const path of ["", "index.html"]) {
      await backview.open(path);
      await expect(backview.after).toContainText("@kernel");
    }
  });

  test("a new release replaces the stored one, and a failed install costs nothing", async ({ backview, page, site }, { outputDir }) => {
    const visit = async (release) => {
      site.folder = anotherRelease(outputDir, release);
      await page.reload();
      await backview.chooseExample("A returned allocation");
      await expect(backview.after).toContainText(release);
    };
    await backview.open();
    await isReady(page);
    await visit("release-2");
    await isReady(page);

    const refused = new Promise((heard) => {
      site.fault = (path, response) => path === "release-3/examples/caller.mlir" && (heard(), response.writeHead(503).end());
    });
    await visit("release-3");
    await refused;
    await expect.poll(() => page.evaluate(async () => (await navigator.serviceWorker.ready).installing === null)).toBe(true);
    await expect(page.getByText("Ready offline")).toBeHidden();

    // A new worker takes over only once the old one is idle, which Chromium can take minutes to find. So the test stops it.
    const devTools = await page.context().newCDPSession(page);
    const [{ versions }] = await Promise.all([
      new Promise((heard) => devTools.on("ServiceWorker.workerVersionUpdated", (update) => update.versions.length > 0 && heard(update))),
      devTools.send("ServiceWorker.enable"),
    ]);
    await visit("release-4");
    await isReady(page);
    await expect(async () => {
      for (const { versionId } of versions) await devTools.send("ServiceWorker.stopWorker", { versionId });
      expect(await storedReleases(page)).toEqual(["release-2", "release-4"]);
    }).toPass({ timeout: 60_000 });
    site.close();
    await page.reload();
    await backview.ready();
    await expect(page.locator("script")).toHaveAttribute("data-release", "release-4");
  });
});
