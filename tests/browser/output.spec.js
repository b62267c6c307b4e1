// The Output tab, and bytecode.

import { readFileSync } from "node:fs";

import { commandLine, example, expect, test } from "./support/fixtures.js";

const COUNTING = `func.func private @printI64(i64)
func.func private @putchar(i32) -> i32
func.func @main() -> i32 {
  affine.for %i = 0 to 3 {
    %number = arith.index_cast %i : index to i64
    func.call @printI64(%number) : (i64) -> ()
  }
  %bracket = arith.constant 60 : i32
  %code = call @putchar(%bracket) : (i32) -> i32
  return %code : i32
}
func.func @overrun() {
  %cells = memref.alloca() : memref<2xi64>
  %seven = arith.constant 7 : i64
  affine.for %i = 0 to 3 {
    memref.store %seven, %cells[%i] : memref<2xi64>
    func.call @printI64(%seven) : (i64) -> ()
  }
  return
}
`;

test("a program prints at each step and after an edit, and one that stops points at the op", async ({ backview, page }) => {
  const printed = backview.output.locator("pre");
  await backview.run(COUNTING, "lower-affine,convert-scf-to-cf");
  await expect(printed).toHaveText(["012<", "60"]);
  await backview.steps.last().click();
  await backview.write(COUNTING.replace("0 to 3", "4 to 6"));
  await expect(printed).toHaveText(["45<", "60"]);

  await page.getByLabel("The function to run").selectOption("overrun");
  await expect(backview.output.getByTestId("diagnostic")).toContainText(["memref.store is out of bounds"]);
  await backview.button("Show the op in the panes").click();
  await expect(backview.after.locator(".lit-op")).toHaveText([/memref\.store/]);
  expect(await backview.downloaded("Download the output")).toEqual({ name: "output.txt", text: "77" });

  const link = commandLine(COUNTING.replace("constant 7", "constant 8"), "--execute=overrun", `--link=${backview.site.url}`);
  await page.goto(link.trim());
  await expect(printed).toHaveText(["88"]);
});

test("bytecode is downloaded and opens again, and a cut file says where it ends", async ({ backview, page }) => {
  await backview.run(example("view-chain"), "");
  const text = (await backview.downloaded("Download the IR after")).text;
  const [download] = await Promise.all([page.waitForEvent("download"), backview.button("Download it as bytecode").click()]);
  const bytecode = readFileSync(await download.path());
  expect(commandLine(bytecode)).toBe(commandLine(text));

  await backview.openFile("cut.mlirbc", bytecode.subarray(0, 60));
  await expect(backview.diagnostics).toContainText([/cut\.mlirbc did not open: .*\d/]);
  await backview.openFile("whole.mlirbc", bytecode);
  await expect(backview.source).toContainText("%arg0");
  expect(commandLine((await backview.downloaded("Download the IR after")).text)).toBe(commandLine(text));
});

test("a pipeline that stops short of llvm says what is left, and one button completes it", async ({ backview, page }) => {
  await backview.run(COUNTING, "convert-scf-to-cf, lower-affine, convert-func-to-llvm");
  const left = page.getByTestId("left");
  await expect(left).toContainText(/scf\.for.*convert-scf-to-cf removes it, but came too early: lower-affine made it later/s);
  await backview.button("llvm").click();
  await backview.button("Complete the pipeline").click();
  await expect(left).toContainText("Nothing is left");
  await expect(backview.pipeline).toContainText("convert-cf-to-llvm");
  await backview.button("Whole pipeline").click();
  await backview.button("Output").click();
  await expect(backview.output).toContainText("012<");
});
