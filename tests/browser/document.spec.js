// Nothing of one document shows in another, and nothing that the page hands out is out of date.

import { expect, kernel, test } from "./support/fixtures.js";

const testFile = (pass, ...names) => `// RUN: mlir-opt %s --${pass}\n${names.map(kernel).join("\n// -----\n\n")}`;

const dump = (when, name) => `// -----// IR Dump ${when} CSE (cse) //----- //\n${kernel(name)}\n`;

const parts = (page) => page.getByRole("combobox", { name: /parts/ });

async function choosePart(backview, index, name) {
  await parts(backview.page).selectOption({ index });
  await expect(backview.source).toContainText(`@${name}`);
  await expect(backview.source).not.toContainText("// -----");
}

test("a test that is pasted over a part offers its own parts and RUN line", async ({ backview, page }) => {
  await backview.open();
  await backview.write(testFile("cse", "a", "b"));
  await choosePart(backview, 2, "b");
  await backview.write(testFile("inline", "x", "y", "z"));
  await expect(parts(page).getByRole("option")).toContainText(["whole", "@x", "@y", "@z"]);
  await expect(page.getByText("This file asks for")).toHaveText([/inline/]);
  await choosePart(backview, 3, "z");
});

test("an edit of a part outlasts another part and a reload", async ({ backview, page }) => {
  await backview.open();
  await backview.write(testFile("cse", "a", "b"));
  await choosePart(backview, 2, "b");
  await backview.source.pressSequentially("// mine\n");
  await choosePart(backview, 1, "a");
  await page.reload();
  await expect(backview.source).toContainText("@a");
  await choosePart(backview, 2, "b");
  await expect(backview.source).toContainText("// mine");
});

test("a large file and a large log outlast Back and a reload, unedited", async ({ backview, page }) => {
  const stored = () =>
    page.evaluate(async () => {
      const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      return answer((await answer(indexedDB.open("backview"))).transaction("bases").objectStore("bases").count());
    });
  await backview.run(kernel("f0") + `// ${"padding ".repeat(12)}\n`.repeat(2500), "cse");
  await backview.openFile("passes.log", (dump("Before", "logged") + dump("After", "logged")).repeat(4000));
  await expect(page.getByRole("heading", { name: "passes.log" })).toBeVisible();
  await expect.poll(stored).toBe(2);
  await page.reload();
  await expect(backview.after).toContainText("@logged");
  await page.goBack();
  await expect(backview.source).toContainText("@f0");
  await page.reload();
  await expect(backview.source).toContainText("@f0");
  await page.goForward();
  await expect(page.getByRole("heading", { name: "passes.log" })).toBeVisible();
});

for (const [what, values] of [["cleared", ["dense<1.0> : tensor<2x3xf32>", ""]], ["left there", ["dense<1.0> : tensor<2x3xf32>"]]]) {
  test(`arguments that were ${what} do not keep another program from its verdict`, async ({ backview, page }) => {
    await backview.open("#example=returned-source-affine-store");
    await backview.button("Arguments").click();
    for (const value of values) await page.getByLabel("%in: memref<2x3xf32>").fill(value);
    await page.keyboard.press("Escape");
    await backview.write(kernel("other"));
    await expect(backview.after).toContainText("@other");
    await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
    await page.reload();
    await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  });
}

test("arguments rest while an edit has renamed their function, and return with its name", async ({ backview, page }) => {
  await backview.run("func.func @f(%x: i32) -> i32 {\n  return %x : i32\n}\n", "cse");
  await backview.button("Arguments").click();
  await page.getByLabel("%x: i32").fill("1.5 : f32");
  await page.keyboard.press("Escape");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "unknown");
  await backview.source.press("ControlOrMeta+Home");
  for (const key of [...Array("func.func @f".length).fill("ArrowRight"), "2"]) await page.keyboard.press(key);
  await expect(backview.after).toContainText("@f2");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  await page.keyboard.press("Backspace");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "unknown");
});

test("the download has the C of the last edit", async ({ backview, page }) => {
  await backview.open("#example=from-kernel-to-c");
  await expect(page.getByTestId("c")).toContainText("void axpy(");
  for (const name of ["first", "second"]) {
    await backview.write(kernel(name));
    await expect(page.getByTestId("c")).toContainText(`void ${name}(`);
    expect((await backview.downloaded("Download kernel.c")).text).toContain(`void ${name}(`);
  }
});

test("a document that does not run has no IR of the last one to download", async ({ backview }) => {
  await backview.open();
  await backview.openFile("broken.mlir", "func.func @broken(");
  await expect(backview.diagnostics).toBeVisible();
  await expect(backview.after).toHaveCount(0);
  await expect(backview.button("Download the IR after")).toHaveCount(0);
});

test("an open Share dialog follows the step and the document", async ({ backview, page }) => {
  await backview.open("#example=alloc&step=1");
  await backview.button("Play").click();
  await backview.button("Share").click();
  const link = page.getByRole("textbox", { name: "Link" });
  await expect(link).toHaveValue(/#example=alloc&step=[2-9]/);
  await page.evaluate(() => (location.hash = "#example=expand-of-temp&step=3"));
  await expect(link).toHaveValue(/#example=expand-of-temp&step=3$/);
  expect(await backview.copied("Copy")).toBe(await link.inputValue());
});

test("Undo after choosing an example does not bring the last document back", async ({ backview }) => {
  await backview.open();
  await backview.write(kernel("mine"));
  await backview.chooseExample("An expanded temporary");
  await expect(backview.source).toContainText("%grid");
  await backview.source.press("ControlOrMeta+z");
  await backview.source.pressSequentially("// after\n");
  await expect(backview.source).toContainText(/after.*%grid/s);
});

test("the text tells a log from a program, whose pipeline returns with it", async ({ backview }) => {
  await backview.open();
  await backview.write(dump("Before", "logged") + dump("After", "logged"));
  await expect(backview.steps).toContainText(["cse"]);
  await expect(backview.diagnostics).toHaveCount(0);
  await backview.write(kernel("program"));
  await expect(backview.pipeline).toHaveText("add-out-parameter");
  await expect(backview.after).toContainText("@program");
});
