// From a kernel to C.

import { execFileSync } from "node:child_process";

import { expect, kernel, test } from "./support/fixtures.js";

test("the pane names the op in the way, and the preset makes C that compiles as it is", async ({ backview, page }) => {
  await backview.open("#example=alloc");
  await backview.button("C").click();
  await expect(page.getByTestId("c")).toContainText(/No C yet.*(memref|arith|scf|func)/);
  await backview.button("Preset: to C").click();
  await expect(page.getByTestId("c")).toContainText("void kernel(");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");

  const { text } = await backview.downloaded("Download kernel.c");
  expect(text).toBe(await page.getByTestId("c").locator("pre").textContent());
  execFileSync("cc", ["-x", "c", "-fsyntax-only", "-Werror", "-"], { input: text });
});

test("pointing at C lights the ops that it came from", async ({ backview, page }) => {
  await backview.open("#example=alloc&step=0");
  await backview.button("Passes").click();
  await backview.button("Preset: to C").click();
  await page.getByTestId("c").getByText("for (").hover();
  await expect(backview.after.locator(".lit-op").first()).toContainText("for %");
  await expect(backview.before.locator(".lit-op").first()).toContainText("scf.for");
});

test("the C of an earlier program does not stand in for C that is slow to come", async ({ backview, page }) => {
  await backview.open("#example=alloc");
  await backview.button("C").click();
  await backview.button("Preset: to C").click();
  await expect(page.getByTestId("c")).toContainText("void kernel(");
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (question) {
      if (Object.hasOwn(question, "CSource")) window.release = () => post.call(this, question);
      else post.call(this, question);
    };
  });
  await backview.write(kernel("next"));
  await expect(page.getByTestId("c")).toHaveText("Working it out…");
  await page.evaluate(() => window.release());
  await expect(page.getByTestId("c")).toContainText("void next(");
});

test("the keys walk the C, and bring each piece's op into view though its lines were folded", async ({ backview, page }) => {
  const sums = Array.from({ length: 60 }, (_, at) => `  %s${at + 1} = arith.addf %s${at}, %s0 : f32\n`).join("");
  await backview.run(`func.func @f(%s0: f32) -> f32 {\n${sums}  return %s60 : f32\n}\n`, "convert-to-emitc");
  await backview.button("Next step").click();
  await expect(page.getByRole("button", { name: /unchanged lines/ })).toBeVisible();
  const listing = page.getByRole("group", { name: "kernel.c" });
  await listing.press("ArrowDown");
  await expect(backview.after.locator(".lit-op").first()).toContainText("@f(");
  await listing.getByText("return").hover();
  await expect(backview.after.locator(".lit-op")).toHaveText([/return/]);
  await listing.press("ArrowUp");
  await expect(backview.after.locator(".lit-op")).toHaveText([/%s60 =/]);
  await expect(backview.after.locator(".lit-op")).toBeInViewport();
});
