// `test`, with a served site and a `backview` object that drives the page as a user would.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { test as base, expect } from "@playwright/test";

import { ROOT, serve } from "./site.js";

export { expect };

export const example = (name) => readFileSync(join(ROOT, "static/examples", `${name}.mlir`), "utf8");

export const catalogue = JSON.parse(readFileSync(join(ROOT, "static/catalogue.json"), "utf8")).flatMap(
  (shelf) => shelf.entries,
);

/** A function that returns an allocation, told from others by its name. */
export const kernel = (name) =>
  `func.func @${name}() -> memref<4xf32> {\n  %buf = memref.alloc() : memref<4xf32>\n  return %buf : memref<4xf32>\n}\n`;

export const kernels = (count) => Array.from({ length: count }, (_, index) => kernel(`f${index}`)).join("");

/** What the command line prints for `input`: $BACKVIEW, or else the binary that `cargo test` builds. */
export function commandLine(input, ...flags) {
  const binary = process.env.BACKVIEW ?? join(process.env.CARGO_TARGET_DIR ?? join(ROOT, "target"), "debug/backview");
  return execFileSync(binary, flags, { input, encoding: "utf8", maxBuffer: Infinity });
}

/** Skips the running test where a program is missing, except in CI. */
export function needs(program) {
  base.skip(!process.env.CI && spawnSync(program, ["--version"]).status !== 0, `${program} is not installed`);
}

export class Backview {
  constructor(page, site) {
    this.page = page;
    this.site = site;
    this.source = page.getByRole("textbox", { name: "MLIR source" });
    this.pipeline = page.getByRole("textbox", { name: "Pipeline", exact: true });
    this.steps = page.getByTestId("step");
    this.currentStep = page.locator("[data-testid=step][aria-current]");
    this.explanation = page.getByTestId("explanation");
    this.before = page.getByTestId("before");
    this.after = page.getByTestId("after");
    this.diagnostics = page.getByTestId("diagnostic");
    this.verdict = page.getByTestId("verdict");
    this.output = page.getByTestId("output");
    this.bufferMap = page.getByTestId("buffer-map");
  }

  async open(fragment = "") {
    await this.page.goto(this.site.url + fragment);
    await this.ready();
  }

  async ready() {
    await expect(this.after).toBeVisible();
    await expect(this.page.locator(".busy.shown, .plain-field")).toHaveCount(0);
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** The lines of a pane that are marked with `change`. */
  lines(pane, change) {
    return pane.locator(`[data-change=${change}]`);
  }

  async write(text, editor = this.source) {
    await editor.focus();
    await this.page.keyboard.press("ControlOrMeta+a");
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
    await editor.blur();
  }

  /** Opens the page on a program and a pipeline of the test's own. */
  async run(source, pipeline) {
    await this.open();
    await this.write(pipeline, this.pipeline);
    await this.openFile("test.mlir", source);
    await expect(this.source).toContainText(source.trim().split("\n")[0]);
    await this.ready();
  }

  async choose(title) {
    await this.steps.filter({ hasText: title }).first().click();
    await expect(this.explanation.getByRole("heading")).toContainText(title);
  }

  async chooseExample(title) {
    await this.button("Examples").click();
    await this.page.getByRole("link", { name: title, exact: true }).click();
  }

  async openFile(name, content) {
    await this.openFiles({ [name]: content });
  }

  /** Opens several files at once, given the content for each name. */
  async openFiles(contents) {
    const files = Object.entries(contents).map(([name, content]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(content) }));
    await this.page.locator("input[type=file]").setInputFiles(files);
  }

  /** What pressing a button puts on the clipboard. */
  async copied(name) {
    await this.page.evaluate(() => navigator.clipboard.writeText(""));
    await this.button(name).click();
    const clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());
    await expect.poll(clipboard).not.toBe("");
    return clipboard();
  }

  /** The file that pressing a button saves. */
  async downloaded(name) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(name).click()]);
    return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  site: async ({}, use) => {
    const site = await serve();
    await use(site);
    site.close();
  },

  // Every test also holds the page to its promises: it asks no other origin, keeps its policy and throws nothing.
  backview: async ({ page, context, site }, use) => {
    const faults = [];
    context.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(site.url).origin) faults.push(request.url());
    });
    context.on("weberror", (error) => faults.push(error.error().message));
    context.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) faults.push(message.text());
    });
    await use(new Backview(page, site));
    expect(faults).toEqual([]);
  },

  anotherTab: ({ context, site }, use) => use(async () => new Backview(await context.newPage(), site)),
});
