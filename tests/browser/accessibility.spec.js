// The page for everyone: axe-core in both themes, a phone, and the keyboard alone.

import AxeBuilder from "@axe-core/playwright";

import { example, expect, kernel, test } from "./support/fixtures.js";

async function expectNoViolations(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target} ${node.failureSummary}`))).toEqual([]);
}

/** Each puts the page in a state that shows more of it. */
const SCENES = {
  async "a whole pass"(backview) {
    await backview.open("#example=collapse-of-temp&step=0");
    await backview.after.getByText("%in", { exact: true }).first().hover();
  },
  async "an error, stale panes, a notice and the notes"(backview) {
    await backview.open("#v1=eJy");
    await backview.write(kernel("f").replace("return %buf", "return %bug"));
    await backview.button("Notes").click();
    await expect(backview.diagnostics).toHaveCount(2);
  },
  async "the examples and drafts"(backview) {
    await backview.open();
    await backview.write(kernel("f"));
    await backview.button("Examples").click();
    await expect(backview.page.getByRole("link").first()).toBeVisible();
  },
  async "sharing"(backview) {
    await backview.open();
    await backview.button("Share").click();
  },
  async "a difference, its cells and the builder"(backview) {
    await backview.open("#example=returned-source-affine-store");
    await backview.button("Passes").click();
    await expect(backview.bufferMap.locator(".differs").first()).toBeVisible();
  },
  async "the arguments"(backview) {
    await backview.open();
    await backview.button("Arguments").click();
    await expect(backview.page.getByPlaceholder("generated")).toBeVisible();
  },
  async "a bug report"(backview) {
    await backview.open();
    await backview.button("Report").click();
  },
  async "an op's history"(backview) {
    await backview.open();
    await backview.after.getByText("memref.alloc").click();
    await expect(backview.page.getByTestId("why-not").getByRole("list").first()).toBeVisible();
  },
  async "a graph"(backview) {
    await backview.open("#example=blocks-and-branches");
    await expect(backview.page.getByRole("figure")).toHaveCount(2);
  },
  async "C in a presentation"(backview) {
    await backview.open("#example=from-kernel-to-c");
    await backview.button("Present").click();
    await expect(backview.page.getByTestId("c")).toContainText("void");
  },
  async "a lesson in a frame"(backview) {
    await backview.open("#example=a-back-view&embed");
  },
};

for (const colorScheme of ["light", "dark"]) {
  test.describe(colorScheme, () => {
    test.use({ colorScheme });
    for (const [scene, prepare] of Object.entries(SCENES)) {
      test(`axe-core finds nothing in ${scene}`, async ({ backview, page }) => {
        await prepare(backview);
        await expectNoViolations(page);
      });
    }
  });
}

test("the theme can be switched, and the choice is kept", async ({ backview, page }) => {
  const body = page.locator("body");
  await backview.open();
  await expect(body).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await backview.button("Switch between light and dark").click();
  await page.reload();
  await backview.ready();
  await expect(body).not.toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("on a phone nothing sticks out sideways, and the diff has one column", async ({ backview, page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await backview.open();
  const [before, after] = [backview.before, backview.after].map((pane) => backview.lines(pane, "changed"));
  await expect(after).toBeInViewport();
  expect((await before.boundingBox()).y).toBeLessThan((await after.boundingBox()).y);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await expectNoViolations(page);
});

test("on a phone, wide buffers and their views stay inside the buffer map", async ({ backview, page }) => {
  await page.setViewportSize({ width: 390, height: 844 });
  await backview.run(example("view-chain") + kernel("wide").replaceAll("4xf32", "300x200xf32"), "add-out-parameter");
  for (const [step, shape] of [[backview.steps.first(), "expand_shape"], [backview.steps.last(), "300x200"]]) {
    await step.click();
    await expect(backview.bufferMap).toContainText(shape);
    const rights = await backview.bufferMap.locator("svg").evaluateAll((views) => views.map((it) => it.getBoundingClientRect().right));
    const { x, width } = await backview.bufferMap.boundingBox();
    expect(Math.max(...rights)).toBeLessThanOrEqual(x + width);
  }
});

test("the keyboard alone opens an example and walks the timeline", async ({ backview, page }) => {
  const tabTo = async (target) => {
    for (let presses = 0; presses < 60 && !(await target.evaluate((it) => it === document.activeElement)); presses++) {
      await page.keyboard.press("Tab");
    }
    await expect(target).toBeFocused();
  };
  await backview.open();
  await tabTo(backview.button("Examples"));
  await page.keyboard.press("Enter");
  await tabTo(page.getByRole("link", { name: "An expanded temporary" }));
  await page.keyboard.press("Enter");
  await expect(backview.after).toContainText("%grid");
  await tabTo(backview.currentStep);
  await page.keyboard.press("ArrowDown");
  await expect(backview.steps.nth(2)).toBeFocused();
});
