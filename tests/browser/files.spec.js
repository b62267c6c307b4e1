// Dialects and patterns beside the program.

import { expect, kernel, test } from "./support/fixtures.js";

const DIALECT = `include "mlir/IR/OpBase.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
def Toy : Dialect { let name = "toy"; }
def Toy_SameOp : Op<Toy, "same", [Pure]> {
  let summary = "Gives <b>its</b> operand.";
  let arguments = (ins I32:$input);
  let results = (outs I32:$result);
  let assemblyFormat = "$input attr-dict";
}
`;

const PATTERNS = `// Twice the same is once the same.
Pattern Twice {
  let inner = op<toy.same>(x: Value);
  replace op<toy.same>(inner) with inner;
}
`;

const PROGRAM = `func.func @f(%x: i32) -> i32 {
  %once = toy.same %x
  %twice = toy.same %once
  return %twice : i32
}
`;

const editor = (page, language) => page.getByRole("textbox", { name: `${language} source` });
const tabs = (page) => page.getByRole("group", { name: "The files" }).getByRole("button");

test("files that are opened together define ops and patterns, and travel in a link and a report", async ({ anotherTab, backview, page }) => {
  await backview.run(kernel("f"), "");
  await backview.openFiles({ "Toy.td": DIALECT, "toy.mlir": PROGRAM, "toy.pdll": PATTERNS });
  await expect(tabs(page)).toHaveText(["MLIR", "Toy.td", "toy.pdll"]);
  await expect(backview.pipeline).toHaveText("apply-patterns");
  await expect(backview.explanation).toContainText("Twice the same is once the same.");

  await backview.source.getByText("toy.same").first().hover();
  await expect(page.locator(".hover-card")).toContainText("Gives <b>its</b> operand.");
  await backview.steps.first().click();
  await expect(editor(page, "PDLL").locator(".lit-source").first()).toContainText("Pattern");
  await backview.after.getByText("toy.same").click();
  await expect(page.getByTestId("why-not")).toContainText("Twice declines");
  await expect(editor(page, "PDLL").locator(".lit-source")).toContainText([/^op<toy.same>/]);

  const other = await anotherTab();
  await other.page.goto(await backview.copied("Copy link"));
  await expect(other.lines(other.before, "removed")).toContainText("%twice");
  await other.button("Report").click();
  await expect(other.page.getByRole("textbox", { name: "Markdown" })).toHaveValue(/Toy_SameOp[^]*Pattern Twice/);
});

test("a file is added, mended, renamed, removed and brought back, and outlasts a reload", async ({ backview, page }) => {
  await backview.run("func.func @f(%x: i32) -> i32 {\n  %y = arith.andi %x, %x : i32\n  return %y : i32\n}\n", "");
  for (const kind of ["New patterns", "New dialect"]) {
    await backview.button("Files").click();
    await backview.button(kind).click();
  }
  await expect(backview.lines(backview.before, "removed")).toHaveText([/arith\.andi/]);
  await expect(editor(page, "TableGen").locator(".ir-keyword").first()).toHaveText("include");

  await backview.write(DIALECT.replace("I32:$input", "I33x:$input"), editor(page, "TableGen"));
  await backview.button("MLIR").click();
  await backview.button("My.td:6").click();
  await expect(editor(page, "TableGen").locator(".cm-lintRange")).toHaveText("I33x");
  await page.keyboard.type("I32");
  await expect(backview.diagnostics).toHaveCount(0);
  await backview.button("MLIR").click();
  await backview.source.press("ControlOrMeta+End");
  await page.keyboard.type("toy.");
  await expect(page.getByRole("option", { name: "toy.same" })).toBeVisible();
  await page.keyboard.press("Shift+Home");
  await page.keyboard.press("Backspace");

  await backview.button("Files").click();
  for (const [name, fault] of [["patterns.pdll", "Another file has that name."], ["Toy.td", ""]]) {
    await page.getByLabel("The name of My.td").fill(name);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("dialog").getByRole("status")).toHaveText(fault);
  }
  await backview.button("Remove Toy.td").click();
  await backview.button("Bring back Toy.td").click();
  await backview.button("Remove patterns.pdll").click();
  await page.reload();
  await expect(tabs(page)).toHaveText(["MLIR", "Toy.td"]);
  await backview.button("Toy.td").click();
  await expect(editor(page, "TableGen")).toContainText("ins I32:$input");
});
