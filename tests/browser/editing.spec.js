// Editing the program and the pipeline.

import { example, expect, kernel, test } from "./support/fixtures.js";

test("the panes follow an edit", async ({ backview }) => {
  await backview.open();
  await backview.write(kernel("mine"));
  await expect(backview.after).toContainText("@mine");
});

test("an error is underlined in place, and the last good panes stay, marked as stale", async ({ backview, page }) => {
  await backview.open();
  await backview.write(`// größe 数 🙂\n${kernel("mine").replace("return %buf", "return %missing")}`);
  await expect(backview.diagnostics).toContainText("%missing");
  await expect(backview.source.locator(".cm-lintRange-error")).toHaveText("%missing");
  await expect(page.getByTestId("stale")).toBeVisible();
  await backview.choose("Insert a back-view");
  await expect(backview.after).toContainText("back-view");

  await backview.diagnostics.getByRole("button", { name: "4:10" }).click();
  await page.keyboard.insertText("%buf");
  await expect(backview.after).toContainText("@mine");
  await expect(page.getByTestId("stale")).toBeHidden();
  await expect(backview.diagnostics).toHaveCount(0);
});

test("a misspelt pass is underlined in the pipeline", async ({ backview }) => {
  await backview.open();
  await backview.write("add-out-paramter", backview.pipeline);
  await expect(backview.diagnostics).toContainText("add-out-parameter");
  await expect(backview.pipeline.locator(".cm-lintRange-error")).toHaveText("add-out-paramter");
});

test("the arrow keys move the caret, not the step, while an editor has the focus", async ({ backview, page }) => {
  await backview.open("#example=alloc&step=2");
  await backview.source.press("ArrowRight");
  await page.keyboard.type("/");
  await expect(backview.source).toContainText("/// A returned");
  await expect(page.getByText(/^Step 2 of/)).toBeVisible();
});

test("ops, values, passes and options are completed", async ({ backview, page }) => {
  const complete = async (typed, completion) => {
    await page.keyboard.type(typed);
    await page.getByRole("option", { name: completion, exact: true }).click();
  };
  await backview.run(kernel("mine"), "add-out-parameter");
  await backview.source.getByText("memref.alloc").click();
  await page.keyboard.press("End");
  await complete("\nmemref.deall", "memref.dealloc");
  await complete(" %b", "%buf");
  await expect(backview.source).toContainText("memref.dealloc %buf");

  await backview.pipeline.press("ControlOrMeta+a");
  await complete("add-o", "add-out-parameter");
  await complete("{com", "compat");
  await expect(backview.pipeline).toHaveText("add-out-parameter{compat}");

  await backview.pipeline.press("ControlOrMeta+a");
  await complete("canonicalize{region-simplify=", "aggressive");
  await expect(backview.pipeline).toHaveText("canonicalize{region-simplify=aggressive}");
});

test("Enter completes a part of a word, and starts a new line after a whole one", async ({ backview, page }) => {
  await backview.run(kernel("mine"), "");
  await backview.source.getByText("memref.alloc").click();
  await page.keyboard.press("End");
  for (const [typed, offered] of [["\nmemref.deall", "memref.dealloc"], [" %buf", "%buf"]]) {
    await page.keyboard.type(typed);
    await expect(page.getByRole("option", { name: offered, exact: true })).toBeVisible();
    // CodeMirror ignores keys in a list that has only just opened.
    await page.waitForTimeout(200);
    await page.keyboard.press("Enter");
  }
  await page.keyboard.type("// next");
  await expect(backview.source.locator(".cm-line")).toContainText([/^\s*memref\.dealloc %buf$/, /^\s*\/\/ next$/]);
});

test("hovers say what an op is and what a value's type means, whatever is wrong elsewhere", async ({ backview, page }) => {
  await backview.open();
  await backview.write(example("collapse-of-temp").replace("arith.constant 2", "arith.constant oops"));
  await expect(backview.diagnostics).toBeVisible();
  await backview.source.getByText("%tmp").first().hover();
  await expect(page.locator(".hover-card")).toContainText("memref<2x3xf32>");
  await backview.source.getByText("arith.mulf").hover();
  await expect(page.locator(".hover-card")).toContainText(/arith\.mulf.*multipl/i);
});

test("a pasted test file offers its parts and its pipeline", async ({ backview, page }) => {
  await backview.open();
  const run = '// RUN: akg-opt %s --split-input-file --add-out-parameter="compat" | FileCheck %s';
  await backview.write([run, kernel("first"), "// -----", kernel("first").replace("%buf =", "%other =")].join("\n"));
  await backview.button("Use this pipeline").click();
  await expect(backview.pipeline).toHaveText("add-out-parameter{compat}");

  await page.getByRole("combobox", { name: /2 parts/ }).selectOption({ index: 2 });
  await expect(backview.source).toContainText("%other");
  await page.getByRole("combobox", { name: /2 parts/ }).selectOption({ index: 1 });
  await expect(backview.source).not.toContainText("%other");
  await expect(backview.after).toContainText("@first");
});

test("a file opens when it is picked or dropped, in UTF-16 too", async ({ backview, page }) => {
  await backview.open();
  await backview.openFile("a.mlir", Buffer.from(`\uFEFF${kernel("picked").replaceAll("\n", "\r\n")}`, "utf16le"));
  await expect(backview.after).toContainText("@picked");

  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "b.mlir"));
    return data;
  }, kernel("dropped"));
  await backview.source.dispatchEvent("dragover", { dataTransfer });
  await page.getByText("Drop the file").dispatchEvent("drop", { dataTransfer });
  await expect(backview.after).toContainText("@dropped");
});

test("a damaged bytecode file is refused by name, and the program stays", async ({ backview }) => {
  await backview.open();
  await backview.openFile("model.mlirbc", Buffer.from([0x4d, 0x4c, 0xef, 0x52, 0x0d]));
  await expect(backview.diagnostics).toContainText(/model\.mlirbc.*bytecode/);
  await expect(backview.source).toContainText("@kernel");
});

test("a line that wraps in the editor hangs under its own indentation", async ({ backview }) => {
  await backview.open();
  await backview.write(`    // ${"word ".repeat(40)}`);
  const starts = () =>
    backview.source.locator(".cm-line span").evaluate((comment) => [...comment.getClientRects()].map((row) => row.left));
  await expect.poll(async () => (await starts()).length).toBeGreaterThan(1);
  const [first, second] = await starts();
  expect(second).toBeGreaterThan(first);
});
