// Reporting a bug, from the verdict to the tracker.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";

import { commandLine, example, expect, kernels, needs, test } from "./support/fixtures.js";

const COMPAT = "add-out-parameter{compat}";

test("a wrong rewrite is shrunk and exported as Markdown, whose link shows it again", async ({ backview, anotherTab, page }) => {
  await backview.run(kernels(10) + example("returned-source-subview-store"), `cse,${COMPAT}`);
  await backview.button("Shrink it").click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(/Shrunk to (\d|1[0-5]) lines/, { timeout: 90_000 });
  await backview.button("Open the small program").click();
  await expect(backview.pipeline).toHaveText(COMPAT);
  await expect(page.getByRole("textbox", { name: "Markdown" })).toHaveValue(/result \d/);

  const { text } = await backview.downloaded("Save report.md");
  expect(text).toMatch(/```mlir\n.*func\.func/s);
  expect(text).toMatch(/backview .*compat/);
  const reader = await anotherTab();
  await reader.page.goto(/http:[^\s)>]+/.exec(text)[0]);
  await expect(reader.verdict).toHaveAttribute("data-verdict", "different");

  await page.goBack();
  await expect(backview.source).toContainText("@f0");
});

test("shrinking and the exports keep to the user's arguments, and the exports to the small program", async ({ backview, anotherTab, page }) => {
  // Neither a generated input nor the solver, which does not model `cbrt`, reaches the store that the pass forgets to mirror.
  const guarded = `func.func @rare(%key: i64) -> (memref<1x1xf32>, memref<1xf32>) {
  %buf = memref.alloc() : memref<1x1xf32>
  %one = arith.constant 1.0 : f32
  %real = arith.sitofp %key : i64 to f64
  %root = math.cbrt %real : f64
  %scale = arith.constant 1.0e6 : f64
  %scaled = arith.mulf %root, %scale : f64
  %digits = arith.fptosi %scaled : f64 to i64
  %secret = arith.constant 10726014 : i64
  %hit = arith.cmpi eq, %digits, %secret : i64
  scf.if %hit {
    affine.store %one, %buf[0, 0] : memref<1x1xf32>
  }
  %flat = memref.collapse_shape %buf [[0, 1]] : memref<1x1xf32> into memref<1xf32>
  return %buf, %flat : memref<1x1xf32>, memref<1xf32>
}
`;
  const markdown = page.getByRole("textbox", { name: "Markdown" });
  await backview.run(guarded + kernels(3), COMPAT);
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  await backview.button("Arguments").click();
  await page.getByLabel("%key: i64").fill("1234 : i64");
  await page.keyboard.press("Escape");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "different");
  await backview.button("Report").click();
  await expect(markdown).toHaveValue(/@f0.*--arg='1234 : i64'.*What differs/s);

  await backview.button("Shrink").click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("Shrunk to", { timeout: 90_000 });
  await expect(markdown).toHaveValue(/^(?!.*@f0).*@rare.*What differs/s);
  await expect(page.getByRole("textbox", { name: "Lit test" })).toHaveValue(/^(?!.*@f0).*@rare/s);
  const reader = await anotherTab();
  await reader.page.goto(/http:[^\s)>]+/.exec(await markdown.inputValue())[0]);
  await expect(reader.verdict).toHaveAttribute("data-verdict", "different");
  await expect(reader.source).not.toContainText("@f0");
});

test("FileCheck passes the exported lit test", async ({ backview, page }, testInfo) => {
  needs("FileCheck-22");
  await backview.open();
  await backview.button("Report").click();
  await expect(page.getByRole("textbox", { name: "Lit test" })).toHaveValue(/RUN: backview .*add-out-parameter.*CHECK/s);
  const { name, text } = await backview.downloaded("Save test.mlir");
  writeFileSync(testInfo.outputPath(name), text);
  const fileCheck = (input) => execFileSync("FileCheck-22", [testInfo.outputPath(name)], { input, stdio: "pipe" });
  fileCheck(commandLine(text, "--add-out-parameter"));
  expect(() => fileCheck(commandLine(text))).toThrow();
});

test("shrinking shows its progress, and Cancel keeps the best so far", async ({ backview, page }) => {
  // The last word is held back, so that the search cannot end before it is cancelled.
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (question) {
      const hear = this.onmessage;
      // A report's first byte is its kind, and `Progress` is the first in web/src/question.rs. A notice is an array.
      if (question.Shrink) this.onmessage = (event) => (event.data[0] === 0 || Array.isArray(event.data)) && hear(event);
      post.call(this, question);
    };
  });
  await backview.run(kernels(10) + example("returned-source-subview-store"), COMPAT);
  await backview.button("Shrink it").click();
  await expect(page.getByText(/Down to \d+ lines, after [1-9]/)).toBeVisible();
  await backview.button("Cancel").click();
  await expect(backview.button("Shrink")).toBeVisible();
  await backview.button("Open the small program").click();
  await expect(page.getByText(/^It has \d+ lines/)).toBeVisible();
  await expect(backview.verdict).toHaveAttribute("data-verdict", "different");
});

test("a program that does not fail is not shrunk, and the page says why", async ({ backview, page }) => {
  await backview.open();
  await backview.button("Report").click();
  await backview.button("Shrink").click();
  await expect(page.getByRole("dialog").getByRole("status")).toContainText(/nothing/i);
});
