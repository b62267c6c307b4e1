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

test("the check finds the pass of a log that changed the behaviour", async ({ backview }) => {
  const log = logOf(example("alloc"), "cse,symbol-dce,canonicalize");
  const last = log.lastIndexOf("arith.addf");
  await backview.open();
  await backview.openFile("passes.log", log.slice(0, last) + log.slice(last).replace("addf", "mulf"));
  await expect(backview.steps).toHaveCount(3);
  await backview.steps.nth(1).click();
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  await backview.steps.nth(2).click();
  await expect(backview.verdict).toHaveAttribute("data-verdict", "different");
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
