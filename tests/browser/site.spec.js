// The built site as a whole: its policy, and its life offline.

import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { DIST } from "./support/site.js";

test("the policy stops inline scripts, and requests to other origins", async ({ page, site }) => {
  await page.goto(site.url);
  const refused = await page.evaluate(async () => {
    const refusal = () => new Promise((heard) => addEventListener("securitypolicyviolation", heard, { once: true }));
    const script = refusal();
    document.head.append(Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" }));
    const directives = [(await script).effectiveDirective];
    const request = refusal();
    // The test's own server, under a name that makes it another origin.
    fetch(location.href.replace("127.0.0.1", "localhost")).catch(() => {});
    return [...directives, (await request).effectiveDirective];
  });
  expect(refused).toEqual(["script-src-elem", "connect-src"]);
});

test.describe("with the service worker", () => {
  test.use({ serviceWorkers: "allow" });

  const keptReleases = (page) => page.evaluate(async () => (await caches.keys()).map((name) => name.split("/").at(-2)));
  const isControlled = (page) =>
    page.evaluate(async () => {
      const { active, installing, waiting } = await navigator.serviceWorker.ready;
      return active.state === "activated" && !installing && !waiting && navigator.serviceWorker.controller !== null;
    });

  /** A copy of the site that scripts/bundle might have made from other sources. */
  function anotherRelease(folder, name) {
    cpSync(DIST, folder, { recursive: true });
    const built = readdirSync(folder).find((entry) => entry.startsWith("release-"));
    renameSync(join(folder, built), join(folder, name));
    for (const file of ["index.html", "service-worker.js"].map((file) => join(folder, file))) {
      writeFileSync(file, readFileSync(file, "utf8").replaceAll(built, name));
    }
    writeFileSync(join(folder, name, "examples/alloc.mlir"), `func.func private @"${name}"()`);
    return folder;
  }

  test("after one visit, the page and the examples that were never opened work offline", async ({ backview, page, site }) => {
    await backview.open();
    await expect.poll(() => isControlled(page)).toBe(true);
    site.close();
    await page.reload();
    await backview.chooseExample("A reshaped temporary");
    await expect(backview.after).toContainText("memref.reshape");
  });

  test("a new release replaces the kept one at the next visit", async ({ backview, page, site }, { outputDir }) => {
    await backview.open("#example=alloc");
    for (const name of ["release-2", "release-3"]) {
      await expect.poll(() => isControlled(page)).toBe(true);
      site.folder = anotherRelease(join(outputDir, name), name);
      await page.reload();
      await expect(backview.after).toContainText(name);
      await expect.poll(() => keptReleases(page)).toContain(name);
    }
    await expect.poll(() => keptReleases(page)).toEqual(["release-2", "release-3"]);
    site.close();
    await page.reload();
    await expect(backview.after).toContainText("release-3");
  });
});
