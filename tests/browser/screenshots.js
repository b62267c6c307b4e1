// Takes the pictures in docs/images/ from the site in dist/. Run it as `node tests/browser/screenshots.js` after scripts/build.

import { spawnSync } from "node:child_process";
import { join } from "node:path";

import { chromium } from "@playwright/test";

import { launchOptions } from "./support/browsers.js";
import { Backview, example } from "./support/fixtures.js";
import { ROOT, serve } from "./support/site.js";

const SCENES = {
  async playground(backview) {
    await backview.open("#example=collapse-of-temp");
    await backview.choose("Insert a back-view");
  },
  async teaching(backview) {
    await backview.open("#example=blocks-and-branches");
    await backview.page.getByTestId("lesson").getByRole("button", { name: /^Step/ }).first().click();
  },
  async reporting(backview) {
    await backview.open("#example=returned-source-subview-store");
    await backview.button("Shrink it").click();
    await backview.button("Open the small program").click();
  },
  async logs(backview) {
    const flags = ["--cse", "--symbol-dce", "--lower-affine", "--canonicalize", "--mlir-print-ir-after-all"];
    await backview.open();
    await backview.openFile("passes.log", spawnSync("mlir-opt-22", flags, { input: example("returned-source-affine-store") }).stderr);
    await backview.page.getByTestId("pass").filter({ hasText: "lower-affine" }).click();
  },
};

const site = await serve();
const browser = await chromium.launch(launchOptions);
try {
  for (const [name, prepare] of Object.entries(SCENES)) {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await prepare(new Backview(page, site));
    await page.mouse.move(0, 0);
    await page.getByTestId("verdict").waitFor();
    // The buffer map's contents follow the verdict.
    await page.waitForTimeout(2000);
    await page.screenshot({ path: join(ROOT, "docs/images", `${name}.png`) });
  }
} finally {
  await browser.close();
  site.close();
}
