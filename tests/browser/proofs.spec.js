// Proofs in the verdict and in the timeline.

import { readFileSync } from "node:fs";
import { join } from "node:path";

import { expect, test } from "./support/fixtures.js";
import { ROOT } from "./support/site.js";

const LESSON = "#example=tested-is-not-proved";

test("a proved run says so, and so does each proved step, until an edit", async ({ backview }) => {
  await backview.open(LESSON);
  await expect(backview.verdict).toHaveAttribute("data-proved");
  await expect(backview.verdict).toContainText(/Proved.*for all inputs/);
  await expect(backview.steps.filter({ hasText: "Combine two factors" }).locator("[data-status=proved]")).toBeVisible();

  await backview.write(`func.func @f(%a: memref<?xi32>) {
    %c0 = arith.constant 0 : index
    %x = memref.load %a[%c0] : memref<?xi32>
    %y = arith.subi %x, %x : i32
    memref.store %y, %a[%c0] : memref<?xi32>
    return
  }`);
  await expect(backview.verdict).toContainText("only in part: for all contents, at sizes up to 8");
  await expect(backview.verdict).not.toHaveAttribute("data-proved");
  await expect(backview.steps.locator("[data-status=proved]")).toHaveCount(0);
});

test("the tests give their verdict without waiting for the solver", async ({ backview, page }) => {
  await page.addInitScript(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (question) {
      if (question === "Prove" || Object.hasOwn(question, "Prove")) window.isProofHeld = true;
      else post.call(this, question);
    };
  });
  await backview.open(LESSON);
  await page.waitForFunction(() => window.isProofHeld);
  await expect(backview.verdict).toContainText(/Same.*\d+ inputs.*not a proof/);
  await expect(backview.verdict).not.toHaveAttribute("data-proved");
});

test("in the lesson's exercise, the solver finds the input that the tests miss", async ({ backview }) => {
  const program = readFileSync(join(ROOT, "static/lessons/tested-is-not-proved.md"), "utf8").split("```")[1].replace("mlir", "");
  await backview.open(LESSON);
  await backview.write("", backview.pipeline);
  await backview.write(`// ===== before =====${program}// ===== after =====${program.replace("return %result", "return %usual")}`);
  await expect(backview.verdict).toHaveAttribute("data-verdict", "different");
  await expect(backview.verdict).toContainText("@mix(7046029250330210759 : i64");
});
