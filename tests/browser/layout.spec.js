// How the regions share the page: their room, their borders and their folds.

import { expect, kernel, test } from "./support/fixtures.js";
import { expectInSight, expectNoCollisions, height, width } from "./support/geometry.js";

test.use({ viewport: { width: 1366, height: 768 } });

const panesOf = (page) => page.getByRole("group", { name: "The IR before and after" });

test("the panes have most of the landing page, with the buffers and the verdict in sight", async ({ backview, page }) => {
  await backview.open();
  await expect(backview.bufferMap.locator(".cell.filled").first()).toBeVisible();
  expect(await height(panesOf(page))).toBeGreaterThanOrEqual(400);
  await expectInSight(backview.verdict);
  await page.setViewportSize({ width: 1366, height: 650 });
  expect(await height(panesOf(page))).toBeGreaterThanOrEqual(300);
  await expectNoCollisions(page);
});

test("every border can be dragged, is remembered, and goes back on a double click", async ({ backview, page }) => {
  const border = (name) => page.getByRole("separator", { name });
  for (const [example, name, axis, by] of [
    ["alloc", "Width of the editor", "x", 140],
    ["alloc", "Height of the editor", "y", -100],
    ["alloc", "Height of the explanation", "y", 70],
    ["alloc", "Height of the panes", "y", -90],
    ["from-kernel-to-c", "Width of the panes", "x", -120],
  ]) {
    await backview.open(`#example=${example}`);
    await expect(page.locator(".dock")).toBeVisible();
    const start = await border(name).boundingBox();
    const isAt = (place) => expect.poll(async () => Math.abs((await border(name).boundingBox())[axis] - place), name).toBeLessThan(8);
    const grip = { x: start.x + start.width / 2, y: start.y + start.height / 2 };
    const goal = { ...grip, [axis]: grip[axis] + by };
    await page.mouse.move(grip.x, grip.y);
    await page.mouse.down();
    await page.mouse.move(goal.x, goal.y);
    await page.mouse.up();
    await isAt(goal[axis]);
    await page.reload();
    await isAt(goal[axis]);
    await border(name).dblclick();
    await isAt(start[axis]);
  }
});

test("a border moves by the arrow keys", async ({ backview, page }) => {
  await backview.open();
  const usual = await width(panesOf(page));
  await page.getByRole("separator", { name: "Width of the editor" }).press("ArrowLeft");
  await expect.poll(() => width(panesOf(page))).toBeGreaterThan(usual + 40);
  await expect(page.getByRole("separator", { name: "Width of the editor" })).toHaveAttribute("aria-valuenow", "26");
});

test("every region folds, gives its room to a neighbour, and stays folded after a reload", async ({ backview, page }) => {
  const [source, steps, dock] = [page.getByTestId("source"), page.getByRole("group", { name: "Passes and steps" }), page.locator(".dock")];
  await backview.open();
  for (const [name, region, gain] of [
    ["Pipeline", backview.pipeline, () => height(source)],
    ["Program", source, () => height(steps)],
    ["Steps", steps, () => height(source)],
    ["The editors and the steps", source, () => width(panesOf(page))],
    ["The explanation", backview.explanation.locator("p"), async () => (await height(panesOf(page))) + (await height(dock))],
    ["The panes", backview.after, () => height(dock)],
    ["The other views", backview.bufferMap, () => height(panesOf(page))],
  ]) {
    await expect(backview.bufferMap).toBeVisible();
    const room = await gain();
    await backview.button(name).click();
    await expect(region, name).toBeHidden();
    expect(await gain(), name).toBeGreaterThan(room + 20);
    await page.reload();
    await expect(backview.verdict).toBeVisible();
    await expect(backview.button(name)).toHaveAttribute("aria-expanded", "false");
    await expect(region, name).toBeHidden();
    await backview.button(name).click();
    await expect(region, name).toBeVisible();
  }
});

test("with the editors folded away an error still shows, and its place brings them back", async ({ backview }) => {
  await backview.open();
  await backview.write(kernel("f").replace("return %buf", "return %bug"));
  await backview.button("Program").click();
  await backview.button("The editors and the steps").click();
  await expectInSight(backview.diagnostics);
  await backview.diagnostics.getByRole("button", { name: "3:10" }).click();
  await expect(backview.source).toBeFocused();
});

test("a long pipeline, the builder, many RUN lines and an error draw over nothing", async ({ backview, page }) => {
  const runs = Array.from({ length: 8 }, (_, count) => `// RUN: mlir-opt %s --canonicalize${" --cse".repeat(count)}\n`);
  await backview.open("#example=alloc");
  await backview.write(runs.join("") + kernel("f"));
  await backview.button("Passes").click();
  await backview.button("Preset: to C").click();
  await expect(page.getByTestId("c")).toContainText("void f(");
  for (const size of [{ width: 1366, height: 650 }, { width: 900, height: 560 }, { width: 390, height: 720 }]) {
    await page.setViewportSize(size);
    await expectNoCollisions(page);
  }
  await page.setViewportSize({ width: 1366, height: 650 });
  await backview.write(runs.join("") + kernel("f").replace("return %buf", "return %bug"));
  await expect(backview.diagnostics).toBeInViewport();
  await expectNoCollisions(page);
  await expectInSight(backview.currentStep);
});

test("the new blocks of a graph are brought into view", async ({ backview, page }) => {
  await page.setViewportSize({ width: 1366, height: 650 });
  const loop = "  scf.for %i = %n to %n step %n {\n    func.call @g() : () -> ()\n  }\n";
  await backview.run(`func.func private @g()\nfunc.func @f(%n: index) {\n${loop.repeat(4)}  return\n}\n`, "convert-scf-to-cf");
  await backview.steps.nth(3).click();
  await expect(page.locator("figure").last().locator(".block")).toHaveCount(13);
  for (const block of await page.locator(".block[data-kind=added]").all()) await expect(block).toBeInViewport({ ratio: 0.9 });
});

test("the red cell of a wrong result is brought into view", async ({ backview, page }) => {
  await page.setViewportSize({ width: 1000, height: 650 });
  await backview.open("#example=returned-source-subview-store");
  await expectInSight(backview.bufferMap.locator(".cell.differs").first());
  expect(await page.locator(".dock").evaluate((dock) => dock.scrollHeight > dock.clientHeight)).toBe(true);
});

test("a frame shows the dock and the verdict that its lesson speaks of", async ({ backview, page }) => {
  await page.setViewportSize({ width: 900, height: 600 });
  await backview.open("#example=plausible-and-wrong&embed");
  await expectInSight(backview.verdict);
  await expect(backview.bufferMap).toBeInViewport();
  await expectNoCollisions(page);
});
