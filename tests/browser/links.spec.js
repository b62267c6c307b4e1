// Links, from the page and from the command line.

import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { deflateSync } from "node:zlib";

import { commandLine, example, expect, kernel, test } from "./support/fixtures.js";

const pack = (state) => `#v1=${deflateSync(JSON.stringify(state)).toString("base64url")}`;

test("a link made by the command line opens at its step", async ({ backview, page, site }) => {
  const source = example("expand-of-temp");
  const steps = JSON.parse(commandLine(source, "--add-out-parameter=compat", "--print-steps=json"));
  await page.goto(commandLine(source, "--add-out-parameter=compat", `--link=${site.url}`, "--step=4").trim());
  await expect(backview.currentStep).toContainText(steps[3].title);
  await expect(backview.source).toContainText("%grid");
  await expect(backview.pipeline).toContainText("compat");
  await backview.ready();
  // Nothing is said of the digest, so wasm and the native build printed the same bytes.
  await expect(backview.diagnostics).toHaveCount(0);
});

test("a link made by the page shows the same program, step and settings", async ({ backview, anotherTab }) => {
  await backview.open();
  await backview.write(`// größe 数\n${kernel("shared")}`);
  await expect(backview.after).toContainText("@shared");
  await backview.choose("Rebuild");
  await backview.button("Generic").click();
  await expect(backview.after).toContainText('"func.return"');
  const link = await backview.copied("Copy link");
  expect(link).toContain("/#v1=");

  const other = await anotherTab();
  await other.page.goto(link);
  await expect(other.currentStep).toContainText("Rebuild");
  await expect(other.source).toContainText("// größe 数");
  await expect(other.after).toHaveText(await backview.after.textContent());
});

test("an example that was not edited has a readable link, which the address bar shows too", async ({ backview, page, site }) => {
  await backview.open("#example=alloc&step=2");
  await page.keyboard.press("ArrowRight");
  await expect(page).toHaveURL(`${site.url}#example=alloc&step=3`);
  expect(await backview.copied("Copy link")).toBe(page.url());
});

test("a link has the dock's tab, and opens with a sentence's punctuation after it", async ({ backview, anotherTab, page }) => {
  await backview.open("#example=alloc&step=2).");
  await expect(page.getByRole("slider", { name: "Step" })).toHaveValue("2");
  await backview.button("C").click();
  const other = await anotherTab();
  await other.page.goto(`${await backview.copied("Copy link")}.`);
  await expect(other.button("C")).toHaveAttribute("aria-pressed", "true");
  await expect(other.diagnostics).toHaveCount(0);
});

test("links that earlier releases made still open", async ({ backview, page }) => {
  for (const { link, state } of JSON.parse(readFileSync(new URL("../links/committed.json", import.meta.url)))) {
    await backview.open(link.slice(link.indexOf("#")));
    await expect(page.getByTestId("pipeline")).toHaveText(state.pipeline);
    await expect(page.getByTestId("source")).toContainText(state.source.split("\n")[0]);
    // A link that names no place opens at the first step.
    const row = state.pass === undefined ? backview.steps.nth((state.step ?? 1) - 1) : page.getByTestId("pass").nth(state.pass);
    await expect(row).toHaveAttribute("aria-current");
    await expect(backview.diagnostics).toHaveCount(0);
  }
});

const whole = pack({ source: example("alloc"), pipeline: "add-out-parameter" });
for (const [fault, fragment, message] of [
  ["truncated", whole.slice(0, -40), /truncated/],
  ["damaged", `${whole.slice(0, 200)}AAAA${whole.slice(204)}`, /damaged/],
  ["from a later release", "#v7=abc", /newer release/],
  ["to an example that does not exist", "#example=../nothing", /no example called “\.\.\/nothing”/],
  ["to a step that does not exist", "#example=alloc&step=99", /no step 99/],
  ["to a result that has changed", pack({ source: kernel("f"), engine: "0.0.1", digest: "0" }), /differs.*0\.0\.1/],
]) {
  test(`a link that is ${fault} gets a message that says so`, async ({ backview }) => {
    await backview.open(fragment);
    await expect(backview.diagnostics).toContainText(message);
  });
}

test("a link that is too long for chat tools offers a file, which opens again", async ({ backview, anotherTab, page }) => {
  const noise = Array.from({ length: 80 }, (_, index) => `// ${createHash("sha256").update(`${index}`).digest("hex")}\n`);
  await backview.run(kernel("long") + noise.join(""), "add-out-parameter{compat}");
  await backview.choose("Rebuild");
  await backview.button("Copy link").click();
  await expect(page.getByRole("dialog")).toContainText("chat tools may cut it");
  const { name, text } = await backview.downloaded("Save as a file");

  const other = await anotherTab();
  await other.open("#example=alloc");
  await other.openFile(name, text);
  await expect(other.after).toContainText("@long");
  await expect(other.pipeline).toHaveText("add-out-parameter{compat}");
  await expect(other.currentStep).toContainText("Rebuild");

  await other.openFile(name, text.slice(0, 100));
  await expect(other.diagnostics).toContainText("damaged");
});

test("markup in a link stays text", async ({ backview, page }) => {
  const markup = "<img src=x id=injected>";
  const source = kernel("f").replace("@f", `@"${markup}"`);
  await backview.open(pack({ source, pipeline: "add-out-parameter", step: 0, lesson: { title: markup, introduction: markup } }));
  for (const place of [backview.after, backview.steps.first(), page.getByTestId("lesson")]) {
    await expect(place).toContainText(markup);
  }
  await expect(page.locator("#injected")).toHaveCount(0);
});
