// The pipeline builder, an op's history, declined patterns and the control-flow graph.

import { example, expect, test } from "./support/fixtures.js";

const SUMS = `func.func @sums(%x: i32, %y: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %sum = arith.addi %same, %y : i32
  return %sum : i32
}`;

test("the builder adds, sets, reorders, switches off and removes passes, in step with the text", async ({ backview, page }) => {
  await backview.open();
  await backview.button("Passes").click();
  await page.getByLabel("Add a pass").selectOption("cse");
  await backview.button("Add").click();
  await expect(backview.pipeline).toHaveText("add-out-parameter,cse");
  await page.getByRole("checkbox", { name: "compat" }).check();
  await expect(backview.pipeline).toHaveText("add-out-parameter{compat},cse");
  await backview.button("Run cse earlier").click();
  await expect(page.getByTestId("pass")).toContainText(["cse", "add-out-parameter compat"]);
  await expect(backview.button("Run cse earlier")).toBeFocused();

  await page.getByRole("checkbox", { name: "add-out-parameter" }).uncheck();
  await expect(backview.pipeline).toHaveText("cse,!add-out-parameter{compat}");
  await page.getByRole("checkbox", { name: "add-out-parameter" }).check();
  await backview.button("Remove cse").click();
  await expect(backview.pipeline).toHaveText("add-out-parameter{compat}");

  await backview.write("canonicalize{top-down=false}", backview.pipeline);
  await expect(page.getByRole("checkbox", { name: "top-down" })).not.toBeChecked();
  await expect(backview.button("Remove add-out-parameter")).toHaveCount(0);
});

test("typing in the menu of passes adds one pass, on Enter, and a double click removes one", async ({ backview, page }) => {
  await backview.open();
  await backview.button("Passes").click();
  await expect(page.getByRole("option", { name: "cse" })).toBeAttached();
  await page.getByLabel("Add a pass").pressSequentially("cse");
  await page.keyboard.press("Enter");
  await expect(backview.pipeline).toHaveText("add-out-parameter,cse");
  await backview.button("Remove add-out-parameter").dblclick();
  await expect(page.getByTestId("pass")).toHaveText([/^cse/]);
  await expect(backview.pipeline).toHaveText("cse");
});

test("the builder has the passes by stage, and finds one by words of its name or of what it does", async ({ backview, page }) => {
  const [menu, search] = [page.getByLabel("Add a pass"), page.getByLabel("Search the passes")];
  await backview.open();
  await backview.button("Passes").click();
  await expect(menu.locator("optgroup[label=Simplify]")).toContainText("cse");
  await search.fill("no such words");
  await expect(page.getByText("No pass has all these words")).toBeVisible();
  await search.fill("Loop pure");
  await expect(menu.locator("optgroup option")).toHaveText(["loop-invariant-code-motion"]);
  await search.fill("--cse");
  await search.press("Enter");
  await expect(backview.pipeline).toHaveText("add-out-parameter,cse");
  await expect(search).toBeEmpty();
});

test("the builder shows an option as the run takes it, and a wrong value as wrong", async ({ backview, page }) => {
  const builder = page.getByRole("group", { name: "The passes of the pipeline" });
  await backview.open();
  await backview.button("Passes").click();
  await backview.write("mlir-opt in.mlir \\\n  --canonicalize='top-down=False region-simplify=normal' -o out.mlir", backview.pipeline);
  await expect(builder.getByRole("checkbox", { name: "top-down" })).not.toBeChecked();
  await expect(builder.getByRole("combobox", { name: "region-simplify" })).toHaveValue("normal");

  await backview.write("canonicalize{top-down=maybe}", backview.pipeline);
  await expect(builder).toContainText("but is given maybe");
  await builder.getByRole("textbox", { name: "top-down" }).fill("false");
  await page.keyboard.press("Enter");
  await expect(backview.pipeline).toHaveText("canonicalize{top-down=false}");
  await expect(builder).not.toContainText("but is given");
});

test("an op's history leads to its source line and to the step that replaced it", async ({ backview, page }) => {
  await backview.run(SUMS, "canonicalize");
  await backview.button("Whole pipeline").click();
  await backview.before.locator(".line", { hasText: "%same =" }).click();
  const history = page.getByTestId("history");
  await expect(history).toContainText(/arith\.addi.*line 3 of the source.*replaced by %x/s);
  await history.getByRole("button", { name: /^Step/ }).last().click();
  await expect(backview.currentStep).toBeVisible();
  await expect(backview.lines(backview.before, "removed")).toHaveText([/%same =/]);
  await history.getByRole("button", { name: "line 3" }).click();
  await expect(backview.source).toBeFocused();
});

test("the keys pick an op, and each pattern says why it declines", async ({ backview, page }) => {
  await backview.run(SUMS, "");
  await page.getByRole("group", { name: "The IR before and after" }).focus();
  for (const op of ["module", "func.func", "%zero =", "%same ="]) {
    await page.keyboard.press("ArrowDown");
    await expect(backview.after.locator(".inspected").first()).toContainText(op);
  }
  await expect(page.getByTestId("why-not")).toContainText("applies.");
  await page.keyboard.press("ArrowDown");
  await expect(page.getByTestId("why-not")).not.toContainText("applies.");
  await expect(page.getByTestId("why-not").getByRole("listitem").first()).toContainText(/declines: \S/);
});

test("what is tried on an op is listed under the pass that tries it", async ({ backview, page }) => {
  await backview.run(SUMS.replace("%same, %y", "%x, %zero"), "cse");
  await backview.steps.first().click();
  await backview.before.getByText("arith.addi").first().click();
  const whyNot = page.getByTestId("why-not");
  await expect(whyNot.getByRole("heading", { level: 4 })).toHaveText(["cse", "canonicalize"]);
  await expect(whyNot.getByRole("list").last()).toContainText("applies.");
});

test("the graph shows a loop become blocks, with the operands on its edges", async ({ backview, page }) => {
  await backview.run(example("alloc"), "convert-scf-to-cf");
  await backview.button("Whole pipeline").click();
  await backview.button("Control flow").click();
  const [before, after] = ["before", "after"].map((side) => page.getByRole("img", { name: `control flow of @kernel ${side}` }));
  await expect(before.locator(".block")).toHaveCount(1);
  await expect(after.locator(".block")).toHaveCount(4);
  await expect(after.locator(".arrow")).toHaveCount(4);
  await expect(after.locator(".operands")).toHaveText(["%c0", /^%\w+$/]);
});
