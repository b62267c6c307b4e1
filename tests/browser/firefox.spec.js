// The site in a released Firefox, which Puppeteer can drive and Playwright cannot.

import puppeteer from "puppeteer-core";

import { firefoxPath } from "./support/browsers.js";
import { expect, needs, test } from "./support/fixtures.js";

test("Firefox steps, checks, draws the buffers and follows an edit", async ({ site }) => {
  needs(firefoxPath);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath, timeout: 90_000 });
  try {
    const page = await browser.newPage();
    const textOf = (selector) => expect.poll(() => page.evaluate((it) => document.querySelector(it)?.textContent ?? "", selector));
    await page.setViewport({ width: 1440, height: 900 });
    await page.goto(`${site.url}#example=collapse-of-temp&step=3`);
    await textOf("[data-verdict=same]").toContain("Same");
    await page.keyboard.press("ArrowRight");
    await textOf("[data-testid=after] [data-change=added]").toMatch(/memref\.expand_shape.*back-view/);
    await textOf("[data-testid=buffer-map] .cell.filled").toContain("holds");

    await page.waitForSelector(".cm-editor");
    await page.type("[data-testid=source] [role=textbox]", "oops ");
    await textOf("[data-testid=diagnostic]").toContain("oops");
  } finally {
    await browser.close();
  }
});
