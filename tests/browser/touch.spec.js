// The main flows on a phone, by touch alone.

import { expect, test } from "./support/fixtures.js";
import { expectInSight, expectNoCollisions, height, width } from "./support/geometry.js";

test.use({ viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true });

test("the first screen has the change and the verdict, and a tap on a step shows that step", async ({ backview, page }) => {
  await backview.open();
  await expect(backview.bufferMap).toBeVisible();
  await expectInSight(backview.verdict);
  await expectInSight(backview.lines(backview.after, "changed"));
  await expectNoCollisions(page);
  expect(await height(page.locator(".pane-bar"))).toBeLessThan(3 * (await height(backview.button("Next change"))));

  await backview.button("Next step").tap();
  await expect(backview.explanation).toContainText("Tag the arguments");
  await backview.steps.filter({ hasText: "Rebuild the return" }).tap();
  await expectInSight(backview.explanation.getByRole("heading", { name: "Rebuild the return" }));
  await expectInSight(backview.after.locator("[data-change]"));
});

test("an example is chosen, found wrong and mended", async ({ backview, page }) => {
  await backview.open();
  await backview.button("Examples").tap();
  await page.getByRole("link", { name: "An affine.store is not mirrored" }).tap();
  await expect(backview.verdict).toHaveAttribute("data-verdict", "different");
  await expectInSight(backview.verdict.getByText("Different"));
  await expectInSight(backview.bufferMap.locator(".cell.differs").first());
  await backview.button("Buffers").tap();
  await expectInSight(backview.bufferMap.locator(".cell.differs").last());
  await backview.button("Passes").tap();
  await page.getByRole("checkbox", { name: "compat" }).tap();
  await expect(backview.verdict).toHaveAttribute("data-verdict", "same");
});

test("an example that follows a lesson opens at its own change", async ({ backview, page }) => {
  await backview.open("#example=tested-is-not-proved");
  await page.evaluate(() => (location.hash = "#example=collapse-of-temp"));
  await expect(backview.explanation).toContainText("Extend the signature");
  await expectInSight(backview.lines(backview.after, "changed"));
});

test("graphs stack, at their full size", async ({ backview, page }) => {
  await backview.open("#example=blocks-and-branches&step=0");
  const [before, after] = [page.getByRole("figure").first(), page.getByRole("figure").last()];
  await expect(after.locator(".block").nth(3)).toBeAttached();
  expect((await after.boundingBox()).y).toBeGreaterThanOrEqual((await before.boundingBox()).y + (await height(before)));
  expect(await width(after.locator("svg"))).toBeCloseTo(Number(await after.locator("svg").getAttribute("width")), 0);
});

test("the first tap on C lights its op", async ({ backview, page }) => {
  await backview.open("#example=from-kernel-to-c&step=0");
  await backview.button("C").tap();
  await page.getByTestId("c").getByText("for (").first().tap();
  await expect(backview.after.locator(".lit-op").first()).toContainText("for %");
  await expect(backview.after.locator(".lit-op").first()).toBeInViewport();
});

test("a presentation of a lesson leaves room for the IR", async ({ backview, page }) => {
  await backview.open("#example=a-back-view");
  await backview.button("Present").tap();
  await expect(backview.bufferMap).toBeVisible();
  const lineHeight = await height(backview.after.locator(".line").first());
  expect(await height(page.getByRole("group", { name: "The IR before and after" }))).toBeGreaterThan(10 * lineHeight);
  await expectNoCollisions(page);
  await backview.button("Leave the presentation").tap();
  await expect(backview.source).toBeVisible();
});
