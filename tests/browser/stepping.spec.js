// Walking through a pass, and reading the panes.

import { catalogue, commandLine, example, expect, kernel, kernels, test } from "./support/fixtures.js";

for (const [name, backView] of [
  ["collapse-of-temp", "memref.expand_shape"],
  ["expand-of-temp", "memref.collapse_shape"],
  ["reshape-of-temp", "memref.reshape"],
]) {
  test(`the arrow keys step through ${name}, past its back-view and its rebuilt return`, async ({ backview, page }) => {
    await backview.open(`#example=${name}&step=1`);
    const titles = JSON.parse(commandLine(example(name), "--add-out-parameter", "--print-steps=json")).map((step) => step.title);
    expect(titles).toEqual(expect.arrayContaining([expect.stringMatching(/back-view/), expect.stringMatching(/return/)]));

    for (const title of titles) {
      await expect(backview.currentStep).toContainText(title);
      await expect(backview.explanation).toContainText(title);
      if (/back-view/.test(title)) {
        await expect(backview.lines(backview.after, "added").filter({ hasText: "back-view" })).toContainText(backView);
      } else if (/return/.test(title)) {
        await expect(backview.after.locator("[data-change]")).toContainText([/return %\w+ .* rebuilt return/]);
      }
      await page.keyboard.press("ArrowRight");
    }
    await page.keyboard.press("ArrowLeft");
    await expect(backview.currentStep).toContainText(titles.at(-2));
  });
}

test("a new visitor finds an example at its first change", async ({ backview }) => {
  await backview.open();
  await expect(backview.source).toContainText("memref.collapse_shape %tmp");
  await expect(backview.currentStep).toContainText("Extend the signature");
  await expect(backview.lines(backview.after, "changed")).toHaveText([/func\.func @kernel/]);
});

test("choosing a pass shows its whole change, with the user's names or MLIR's", async ({ backview, page }) => {
  await backview.open();
  await page.getByTestId("pass").click();
  await expect(backview.lines(backview.before, "removed")).toContainText(["%tmp = memref.alloc", "%flat = memref.collapse_shape"]);
  await expect(backview.after.locator(".label")).toContainText(["back-view", "rebuilt return"]);
  await expect(backview.lines(backview.before, "changed").filter({ hasText: "memref.store" }).locator(".differs")).toHaveText("%tmp");

  await backview.button("MLIR's names").click();
  await expect(backview.lines(backview.before, "removed").first()).toContainText("%alloc = memref.alloc");
  const { name, text } = await backview.downloaded("Download the IR after");
  expect(name).toBe("after-pass-1.mlir");
  expect(text.trim()).toBe(commandLine(example("collapse-of-temp"), "--add-out-parameter").trim());
});

test("a value lights up in both panes", async ({ backview }) => {
  await backview.open();
  await backview.before.getByText("%c3", { exact: true }).first().hover();
  for (const pane of [backview.before, backview.after]) {
    await expect(pane.locator(".lit")).toHaveText(["%c3", "%c3"]);
  }
});

test("rows stay aligned when a line wraps on one side only", async ({ backview, page }) => {
  await backview.open();
  await page.getByTestId("pass").click();
  await expect(backview.after).toContainText("rebuilt return");
  const top = async (pane) => (await pane.locator(".line", { hasText: "arith.mulf" }).boundingBox()).y;
  expect(await top(backview.before)).toBe(await top(backview.after));
});

test("a long unchanged stretch is folded until it is asked for", async ({ backview, page }) => {
  const constants = Array.from({ length: 60 }, (_, index) => `  %k${index} = arith.constant ${index} : i32\n`);
  await backview.run(kernel("long").replace("  return", `${constants.join("")}  return`), "add-out-parameter");
  await page.getByTestId("pass").click();
  await expect(backview.after).toContainText("rebuilt return");
  await expect(backview.after).not.toContainText("%k30");
  await page.getByRole("button", { name: /unchanged lines/ }).click();
  await expect(backview.after).toContainText("%k30");
});

test("only a window of a large module is drawn, and scrolling reaches its end", async ({ backview, page }) => {
  await backview.run(kernels(1000), "add-out-parameter");
  await backview.button("Whole pipeline").click();
  await expect(backview.after).toContainText("rebuilt return");
  // The dock and the verdict come later, and take room from the panes.
  await backview.verdict.waitFor();
  await backview.bufferMap.waitFor();
  for (const list of ["The IR before and after", "Passes and steps"]) {
    const scroller = page.getByRole("group", { name: list });
    await scroller.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await expect(scroller.getByText("@f999").last()).toBeInViewport();
  }
  expect(await backview.after.locator(".line").count()).toBeLessThan(300);
  expect(await backview.steps.count()).toBeLessThan(300);

  await page.getByRole("slider").fill("2000");
  await expect(backview.currentStep).toBeInViewport();
});

test("a step of a very large module shows its function alone, and says so", async ({ backview, page }) => {
  await backview.run(kernels(2000), "add-out-parameter");
  await expect(page.getByText("Only what is near this step's changes")).toBeVisible();
  await expect(backview.after).not.toContainText("@f1(");
  await backview.button("All lines").click();
  await expect(backview.after).toContainText("@f1(");
  await expect(page.getByText("Only what is near this step's changes")).toBeHidden();
});

test("with a filter, the timeline and the arrows keep to the steps that match", async ({ backview, page }) => {
  await backview.run(kernels(5), "add-out-parameter");
  await page.getByRole("searchbox").fill("signature");
  await expect(backview.steps).toHaveCount(5);
  await backview.steps.first().click();
  await expect(backview.button("Previous step")).toBeDisabled();
  await page.keyboard.press("ArrowRight");
  await expect(backview.currentStep).toContainText(/signature.*@f1/);
  await backview.button("List its steps").click();
  await expect(backview.steps).toHaveCount(0);
});

test("every example runs without an error and changes something", async ({ backview, page }) => {
  for (const { name, pipeline } of catalogue.filter((entry) => entry.pipeline)) {
    await backview.open(`#example=${name}&step=0`);
    await expect(backview.source, name).toContainText(example(name).split("\n")[0]);
    await expect(backview.pipeline).toHaveText(pipeline);
    await backview.ready();
    await expect(page.locator("[data-severity=error]"), name).toHaveCount(0);
    await expect(backview.after.locator("[data-change]").first(), name).toBeAttached();
  }
});

test("the filter finds steps by the ops that they touch, and says when it finds none", async ({ backview, page }) => {
  await backview.run(kernels(5), "add-out-parameter");
  await page.getByRole("searchbox").fill("memref.alloc @f3");
  await expect(backview.steps).toHaveText([/Erase.*@f3/]);
  await page.getByRole("searchbox").fill("scf.while");
  await expect(page.getByRole("status").filter({ hasText: "No step matches “scf.while”" })).toBeVisible();
});

test("Next and Previous lead from change to change, by button and by key", async ({ backview, page }) => {
  const filler = Array.from({ length: 40 }, (_, index) => `  %k${index} = arith.constant ${index} : i32\n`).join("");
  await backview.run(kernel("long").replace("  return", `${filler}  return`), "add-out-parameter");
  await backview.button("Whole pipeline").click();
  await backview.button("All lines").click();
  const [signature, ending] = ["func.func", "return"].map((text) => backview.after.locator("[data-change]", { hasText: text }));
  await expect(backview.after).toContainText("%k20");
  await expect(ending).not.toBeInViewport();
  await expect(backview.button("Previous change")).toBeDisabled();
  await backview.button("Next change").click();
  await expect(ending).toBeInViewport({ ratio: 0.9 });
  await expect(backview.button("Next change")).toBeDisabled();
  await page.keyboard.press("Alt+ArrowUp");
  await expect(signature).toBeInViewport({ ratio: 0.9 });
});

test("one column can be chosen, and is remembered", async ({ backview, page }) => {
  const [old, now] = [backview.before, backview.after].map((pane) => backview.lines(pane, "changed"));
  await backview.open();
  expect((await old.boundingBox()).y).toBe((await now.boundingBox()).y);
  await backview.button("One column").click();
  await page.reload();
  await expect(backview.button("One column")).toHaveAttribute("aria-pressed", "true");
  const [above, below] = [await old.boundingBox(), await now.boundingBox()];
  expect([below.x, below.y]).toEqual([above.x, expect.closeTo(above.y + above.height, 0)]);
});

test("a folded attribute list opens on a click, and is whole when the line is copied", async ({ backview, page }) => {
  await backview.open("#example=collapse-of-temp&step=4");
  const signature = backview.after.locator(".line", { hasText: "func.func" });
  await expect(signature.locator(".attributes")).toHaveCount(2);
  const folded = (await signature.boundingBox()).height;
  await signature.selectText();
  expect(await page.evaluate(() => getSelection().toString())).toContain("%in: memref<2x3xf32> {hacc.arg_type = #hacc.arg_type<input>,");
  await signature.locator(".attributes").first().click();
  await expect(signature.locator(".attributes")).toHaveCount(0);
  expect((await signature.boundingBox()).height).toBeGreaterThan(folded);
});
