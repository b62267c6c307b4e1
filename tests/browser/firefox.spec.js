// The site in a released Firefox, which Puppeteer can drive and Playwright cannot.

import puppeteer from "puppeteer-core";

import { firefoxPath } from "./support/browsers.js";
import { expect, needs, test } from "./support/fixtures.js";
import { collisions } from "./support/geometry.js";

test("Firefox steps, checks, follows an edit, lights C, keeps the layout and works offline", async ({ site }) => {
  needs(firefoxPath);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath, timeout: 90_000 });
  try {
    const page = await browser.newPage();
    const textOf = (selector) => expect.poll(() => page.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector));
    await page.setViewport({ width: 1366, height: 768 });
    await page.goto(`${site.url}#example=collapse-of-temp&step=3`);
    await textOf("[data-verdict=same]").toMatch(/Same|Proved/);
    await page.keyboard.press("ArrowRight");
    await textOf("[data-testid=after] [data-change=added]").toMatch(/memref\.expand_shape.*back-view/);
    await textOf("[data-testid=buffer-map] .cell.filled").toContain("holds");
    expect(await page.$eval(".panes .windowed", (panes) => panes.clientHeight)).toBeGreaterThanOrEqual(400);
    expect(await page.evaluate(collisions)).toEqual([]);

    await page.waitForSelector(".cm-editor");
    await page.type("[data-testid=source] [role=textbox]", "oops ");
    await textOf("[data-testid=diagnostic]").toContain("oops");

    await page.locator("button ::-p-text(Examples)").click();
    await page.locator("a ::-p-text(From kernel to C)").click();
    await page.locator("button ::-p-text(Whole pipeline)").click();
    await textOf("[data-testid=c]").toContain("void axpy(");
    await page.locator("[data-testid=c] span ::-p-text(return)").hover();
    await textOf("[data-testid=after] .lit-op").toContain("return");
    expect(await page.evaluate(collisions)).toEqual([]);

    await page.click("[aria-label='The editors and the steps']");
    await page.waitForSelector(".offline-mark", { visible: true });
    site.close();
    await page.reload();
    await textOf("[data-testid=c]").toContain("void axpy(");
    await expect.poll(() => page.evaluate(() => document.querySelector("[data-testid=source]")?.checkVisibility())).toBe(false);
  } finally {
    await browser.close();
  }
});
