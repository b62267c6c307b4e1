// Debugging another compiler from the dumps that it logged.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { example, expect, kernels, needs, test } from "./support/fixtures.js";

function logOf(input, passes) {
  needs("mlir-opt-22");
  const flags = [`--pass-pipeline=builtin.module(${passes})`, "--mlir-print-ir-after-all", "--mlir-disable-threading"];
  return spawnSync("mlir-opt-22", flags, { input, encoding: "utf8", maxBuffer: Infinity }).stderr;
}

test("a log of mlir-opt is stepped through, checked, and opened in the editor", async ({ backview, page }) => {
  const log = logOf(example("returned-source-affine-store"), "cse,symbol-dce,func.func(lower-affine),convert-scf-to-cf");
  await backview.open();
  await backview.openFile("passes.log", log);
  await expect(page.getByText("matched by inference")).toBeVisible();
  await expect(page.getByTestId("pass").filter({ hasText: "symbol-dce" })).toContainText("no change");

  await backview.steps.nth(2).click();
  await expect(backview.explanation).toContainText("lower-affine");
  await expect(backview.lines(backview.after, "added").filter({ hasText: "arith.constant" }).first()).toBeVisible();
  await expect(backview.after.locator("[data-change]", { hasText: "memref.collapse_shape" })).toHaveCount(0);
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");

  await backview.button("Open the IR after in the editor").click();
  await expect(backview.source).not.toContainText("IR Dump");
  await backview.write("convert-scf-to-cf", backview.pipeline);
  await expect(backview.after).toContainText("cf.br");
});

test("a pasted log is read as one", async ({ backview, page }) => {
  await backview.open();
  await backview.write(logOf(example("alloc"), "cse,canonicalize"));
  await expect(backview.steps).toContainText(["cse", "canonicalize"]);
  await expect(page.getByRole("combobox", { name: /parts/ })).toBeHidden();
});

test("the check finds the pass of a log that changed the behaviour", async ({ backview, page }) => {
  const log = logOf(example("alloc"), "cse,symbol-dce,canonicalize");
  const last = log.lastIndexOf("arith.addf");
  await backview.open();
  await backview.openFile("passes.log", log.slice(0, last) + log.slice(last).replace("addf", "mulf"));
  await expect(backview.steps).toHaveCount(3);
  // It goes to the step at fault unasked, and each step is marked.
  await expect(backview.verdict).toContainText("To blame: step 3 of canonicalize");
  await expect(backview.steps).toContainText(["unknown", "note", "different"]);
  await backview.steps.nth(1).click();
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  await backview.steps.nth(0).click();
  await expect(backview.verdict).toContainText("does not show what the pass found");

  await backview.button("Report").click();
  await expect(page.getByRole("textbox", { name: "Markdown" })).toHaveValue(/pass: +canonicalize/);
  await expect(page.getByRole("textbox", { name: "Lit test" })).toHaveValue(/RUN: mlir-opt %s --canonicalize/);
});

const dumps = (...bodies) =>
  bodies.map((body, index) => `// -----// IR Dump After P (pass${index}) //----- //\nmy.f @"größe" {\n  ${body}\n}\n\n`).join("");

test("a log from PowerShell is searched by op, and an op has a history", async ({ backview, page }) => {
  // A short timeline has no filter.
  const log = dumps("my.start", "my.start\n  my.load <slow>", "my.load <slow>", ...Array(9).fill("my.load <fast>"));
  await backview.open();
  const buffer = Buffer.from(`\uFEFF${log.replaceAll("\n", "\r\n")}`, "utf16le");
  await page.locator("input[type=file]").setInputFiles({ name: "passes.log", mimeType: "text/plain", buffer });
  await expect(backview.steps).toHaveCount(12);
  await page.getByRole("searchbox").fill("my.load");
  await expect(backview.steps).toContainText(["pass1 @größe", "pass3"]);
  await expect(backview.steps).toHaveCount(2);

  await backview.steps.first().click();
  await backview.lines(backview.after, "added").click();
  const history = page.getByTestId("history");
  await expect(history.getByRole("listitem")).toContainText(["pass1: created", "pass3: became my.load <fast>"]);
  await history.getByRole("button", { name: "Step 4" }).click();
  await expect(backview.after).toContainText("fast");
  await expect(history).toContainText("created");
});

test("a large log from PowerShell is decoded piece by piece", async ({ backview, page }) => {
  // Each crab is two code units, and a piece may end between them.
  const crabs = `my.text "${"🦀".repeat(500)}"\n  `.repeat(600);
  const buffer = Buffer.from(`\uFEFF${dumps("my.start", `${crabs}my.old`, `${crabs}my.new`)}`, "utf16le");
  await backview.open();
  await page.locator("input[type=file]").setInputFiles({ name: "passes.log", mimeType: "text/plain", buffer });
  await expect(backview.steps).toHaveCount(3);
  await backview.steps.nth(2).click();
  await expect(backview.lines(backview.after, "added")).toHaveText([/my\.new/]);
  await expect(backview.lines(backview.after, "changed")).toHaveCount(0);
  await expect(backview.source).toBeHidden();
});

test("two files are compared, and a link holds both", async ({ backview, page, context }) => {
  const file = (name, op) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(`func.func @f(%x: i32) -> i32 {\n  %r = arith.${op} %x, %x : i32\n  return %r : i32\n}\n`),
  });
  await backview.open();
  await page.locator("input[type=file]").setInputFiles([file("after.mlir", "muli"), file("before.mlir", "addi")]);
  await expect(backview.lines(backview.after, "added")).toHaveText([/arith\.muli/]);
  await expect(backview.verdict).toHaveAttribute("data-verdict", "different");

  await expect(page).toHaveURL(/#v1=/);
  const other = await context.newPage();
  await other.goto(page.url());
  await expect(other.getByTestId("before")).toContainText("arith.addi");
  await expect(other.getByTestId("verdict")).toHaveAttribute("data-verdict", "different");
});

test("the panes of a run open as two programs", async ({ backview }) => {
  await backview.open();
  await backview.write(example("alloc"));
  await backview.write("add-out-parameter", backview.pipeline);
  await backview.steps.last().click();
  await backview.button("Edit both panes as two programs to compare").click();
  await expect(backview.source).toContainText("===== before =====");
  await expect(backview.verdict).toContainText("The two programs");
});

test("a log of 100 MB opens with progress, outside the editor", async ({ backview, page }, testInfo) => {
  const round = logOf(kernels(2000), "cse,canonicalize");
  const rounds = Math.ceil(100e6 / round.length);
  writeFileSync(testInfo.outputPath("large.log"), round.repeat(rounds));
  await backview.open();
  await page.locator("input[type=file]").setInputFiles(testInfo.outputPath("large.log"));
  await expect(page.getByRole("progressbar", { name: "Reading the log" })).toBeVisible();
  await expect(page.getByRole("slider", { name: "Step" })).toHaveAttribute("max", `${2 * rounds}`, { timeout: 100_000 });
  await expect(backview.source).toBeHidden();
  await backview.button("Copy link").click();
  await expect(page.getByRole("dialog")).toContainText("too large for a link");
});
