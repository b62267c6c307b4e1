// The behaviour check and the buffer map.

import { expect, kernel, test } from "./support/fixtures.js";

test("a wrong rewrite is different in a named cell, and the default mode is the same", async ({ backview }) => {
  await backview.open("#example=returned-source-affine-store");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "different");
  await expect(backview.verdict).toContainText(/result 1.*\[0\].*To blame.*add-out-parameter.*Input: @kernel\(dense/s);
  await expect(backview.currentStep).toContainText("Rebuild the return");
  await expect(backview.bufferMap.locator(".view", { hasText: "result 1" }).locator(".cell.differs")).toHaveCount(6);

  await backview.write("add-out-parameter", backview.pipeline);
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  await expect(backview.verdict).toContainText("do the same for all inputs");
  await expect(backview.bufferMap.locator(".cell.filled").first()).toBeVisible();
  await expect(backview.bufferMap.locator(".cell.differs")).toHaveCount(0);
});

test("an op without semantics makes the verdict unknown, and is named", async ({ backview }) => {
  await backview.run(kernel("f").replace("  return", '  "acme.fill"(%buf) : (memref<4xf32>) -> ()\n  return'), "add-out-parameter");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "unknown");
  await expect(backview.verdict).toContainText("acme.fill");
});

test("the user's own arguments are tried first, and travel in the link", async ({ backview, anotherTab, page }) => {
  const give = async (value) => {
    await backview.button("Arguments").click();
    await page.getByLabel("%in: memref<2x3xf32>").fill(value);
    await page.keyboard.press("Escape");
  };
  await backview.open("#example=returned-source-affine-store");
  await give("3 : index");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "unknown");
  await expect(backview.verdict).toContainText("memref<2x3xf32>");
  await give("dense<42.5> : tensor<2x3xf32>");
  await expect(backview.verdict).toContainText(/was (42\.5|4\.250*e\+01)/);

  const other = await anotherTab();
  await other.page.goto(await backview.copied("Copy link"));
  await expect(other.verdict).toContainText(/was (42\.5|4\.250*e\+01)/);
});

test("the panes do not wait for a check that never ends", async ({ backview, page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (question) {
      if (question.Check) window.isCheckHeld = true;
      else post.call(this, question);
    };
  });
  await backview.open();
  await page.waitForFunction(() => window.isCheckHeld);
  await backview.write(kernel("next"));
  await expect(backview.after).toContainText("@next");
  await expect(page.getByText("Checking that it computes the same")).toBeVisible();
  await expect(backview.diagnostics).toHaveCount(0);
});

test("in the buffer map the temporary goes, and the back-view hangs on the new argument", async ({ backview }) => {
  const pictures = (origin) => backview.bufferMap.locator(`[data-origin=${origin}]`);
  await backview.open("#example=collapse-of-temp&step=1");
  await expect(pictures("allocation")).toContainText(/%tmp.*collapse_shape%flat → result 0/);
  await expect(pictures("out-parameter")).toHaveCount(0);
  await backview.steps.last().click();
  await expect(pictures("allocation")).toHaveCount(0);
  await expect(pictures("out-parameter")).toContainText(/result 0.*expand_shape.*memref<2x3xf32>/);
});

test("a cell lights the same cell in every view, and its view's line", async ({ backview }) => {
  await backview.open("#example=collapse-of-temp&step=0");
  await expect(backview.bufferMap.locator(".cell.filled").first()).toBeVisible();
  await backview.bufferMap.locator('[data-origin=out-parameter] [data-indices="[1, 1]"]').hover();
  const lit = backview.bufferMap.locator(".lit-cell");
  await expect.poll(() => lit.evaluateAll((cells) => cells.map((cell) => cell.dataset.indices))).toEqual(["[4]", "[1, 1]"]);
  await expect(backview.after.locator(".lit-op")).toHaveText([/memref\.expand_shape/]);
});

test("a large buffer is abridged", async ({ backview }) => {
  await backview.run(kernel("large").replaceAll("4xf32", "300x200xf32"), "add-out-parameter");
  await backview.button("Whole pipeline").click();
  // The step before had two buffers, and a check for visibility would not wait for that to pass.
  await expect(backview.bufferMap.locator('[data-indices="[299, 199]"]')).toHaveCount(1);
  expect(await backview.bufferMap.locator(".cell").count()).toBeLessThan(100);
});

test("a new leak is said beside the verdict", async ({ backview }) => {
  const source = `func.func @kernel(%x: f32) -> memref<1xf32> {
  %m = memref.alloc() : memref<1xf32>
  affine.store %x, %m[0] : memref<1xf32>
  return %m : memref<1xf32>
}
`;
  const leaking = source.replace("  return", "  %lost = memref.alloc() : memref<1xf32>\n  return");
  await backview.run(`// ===== before =====\n${source}// ===== after =====\n${leaking}`, "");
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
  await expect(backview.verdict.getByTestId("verdict-note")).toContainText("leaks 1 buffer");
});
