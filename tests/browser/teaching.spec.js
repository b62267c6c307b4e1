// Lessons, a teacher's own notes, and the views for a class.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";

import { catalogue, expect, test } from "./support/fixtures.js";
import { ROOT } from "./support/site.js";

for (const { name, title } of catalogue.filter((entry) => !entry.pipeline)) {
  test(`each note of the lesson ${name} is on a step of its run`, async ({ backview, page }) => {
    const text = readFileSync(join(ROOT, "static/lessons", `${name}.md`), "utf8");
    const notedSteps = [...text.matchAll(/^## (?!Try it)(.*?)(?: \(\d+\))?$/gm)].map((heading) => heading[1]);
    const lesson = page.getByTestId("lesson");
    await backview.open(`#example=${name}`);
    await expect(lesson.getByRole("heading")).toHaveText(title);
    await expect(page.locator("[data-severity=error]")).toHaveCount(0);

    const stops = lesson.getByRole("button", { name: /^Step/ });
    await expect(stops).toHaveCount(notedSteps.length);
    for (const [index, stepTitle] of notedSteps.entries()) {
      await stops.nth(index).click();
      await expect(backview.explanation.getByRole("heading")).toHaveText(stepTitle);
      await expect(lesson.locator("p").first()).not.toBeEmpty();
    }
    await backview.button("Try it").click();
    await expect(lesson.locator(".exercise")).toBeVisible();
  });
}

test("a teacher writes notes, and a class reads them in a frame on another page", async ({ backview, context, page, site }) => {
  await backview.open();
  await backview.button("Notes").click();
  await backview.choose("Insert a back-view");
  await page.getByLabel("Your note on this step").fill("Watch `%tmp` <b>go</b>.");
  await backview.button("Whole pipeline").click();
  await page.getByLabel("Title", { exact: true }).fill("Week 3");
  await backview.button("Share").click();
  const iframe = await backview.copied("Copy <iframe>");

  const course = await context.newPage();
  await course.route(`${site.url}course.html`, (route) => route.fulfill({ contentType: "text/html", body: iframe }));
  await course.goto(`${site.url}course.html`);
  const frame = course.frameLocator("iframe");
  await expect(frame.getByTestId("lesson")).toContainText("Week 3");
  await expect(frame.getByTestId("source")).toBeHidden();
  await frame.getByTestId("lesson").getByRole("button", { name: /^Step/ }).click();
  await expect(frame.getByTestId("lesson")).toContainText("Watch %tmp <b>go</b>.");
  await expect(frame.getByTestId("after")).toContainText("back-view");
  await expect(frame.getByRole("link", { name: "Open in Backview" })).toHaveAttribute("href", /#v1=[\w-]+$/);
});

test("a note stays on its step through an edit, and can be read and deleted once that is gone", async ({ backview, page }) => {
  const withDead = (...names) => `func.func @f(%x: i32) {\n${names.map((name) => `  %${name} = arith.muli %x, %x : i32\n`).join("")}  return\n}\n`;
  const lesson = page.getByTestId("lesson");
  await backview.run(withDead("noted"), "cse");
  await backview.button("Notes").click();
  await page.getByLabel("Your note on this step").fill("Nothing reads it.");
  await backview.button("Notes").click();
  await expect(lesson.getByRole("button", { name: "Step 1" })).toBeVisible();

  await backview.write(withDead("first", "noted", "last"));
  await lesson.getByRole("button", { name: "Step 2" }).click();
  await expect(backview.lines(backview.before, "removed")).toHaveText([/%noted/]);
  await expect(lesson).toContainText("Nothing reads it.");

  await backview.write(withDead("first", "last"));
  await lesson.getByText("1 note is on a step that this run does not take").click();
  await expect(lesson.getByText("Nothing reads it.")).toBeVisible();
  await backview.button("Delete").click();
  await expect(lesson).toBeHidden();
});

test("an exercise stays in view while it is done, and the lesson stops blaming a fault that is mended", async ({ backview, page }) => {
  const lesson = page.getByTestId("lesson");
  await backview.open("#example=plausible-and-wrong");
  await lesson.getByRole("button", { name: /^Step/ }).last().click();
  await expect(lesson).toContainText("the step that the check blames");
  await backview.write("add-out-parameter{", backview.pipeline);
  await expect(backview.diagnostics).toBeVisible();
  await expect(lesson.locator(".exercise")).toBeVisible();
  await backview.write("add-out-parameter,canonicalize", backview.pipeline);
  await expect(lesson).toContainText("is mended");
  for (const title of ["Extend the signature", "Rebuild the return"]) {
    await backview.choose(title);
    await expect(lesson.locator(".exercise")).toBeVisible();
    await expect(lesson).not.toContainText("blames");
  }
});

test("a frame shows what its lesson points to, and diagnostics", async ({ backview, page }) => {
  await backview.open("#example=plausible-and-wrong&embed");
  await expect(backview.verdict).toBeVisible();
  await expect(backview.bufferMap.locator(".cell.differs").first()).toBeVisible();
  await backview.button("Try it").click();
  await expect(page.getByText("This frame has no editor")).toBeVisible();
  await backview.open("#example=from-kernel-to-c&embed");
  await expect(page.getByTestId("c").getByText("axpy")).toBeVisible();
  const broken = deflateSync(JSON.stringify({ source: "func.func @f() { return %nothing : i32 }" })).toString("base64url");
  await page.goto(`${backview.site.url}#v1=${broken}&embed`);
  await expect(backview.diagnostics.filter({ visible: true })).toContainText("%nothing");
});

test("the presentation shows the notes while Notes is on, and goes back to the introduction", async ({ backview, page }) => {
  await backview.open("#example=why-out-parameters&step=2");
  await backview.button("Notes").click();
  await backview.button("Present").click();
  await expect(page.getByText("The new argument has the type of the result")).toBeVisible();
  await page.keyboard.press("PageUp");
  await page.keyboard.press("PageUp");
  await expect(page.getByText("This kernel allocates its result")).toBeVisible();
});

test("playing steps on until it is paused, and the scrubber goes anywhere", async ({ backview, page }) => {
  await page.clock.install();
  await backview.open("#example=collapse-of-temp&step=1");
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
  const scrubber = page.getByRole("slider", { name: "Step" });
  await backview.button("Play").click();
  await page.clock.runFor(2500);
  await expect(scrubber).toHaveValue("2");
  await backview.button("Pause").click();
  await page.clock.runFor(10_000);
  await expect(scrubber).toHaveValue("2");
  await scrubber.fill("5");
  await expect(backview.steps.nth(4)).toHaveAttribute("aria-current");
});

test("the presentation view has large type and no editor, until Escape", async ({ backview, page }) => {
  const typeSize = () => backview.after.evaluate((pane) => parseFloat(getComputedStyle(pane).fontSize));
  await backview.open("#example=alloc&step=2");
  const usual = await typeSize();
  await backview.button("Present").click();
  await expect(backview.source).toBeHidden();
  expect(await typeSize()).toBeGreaterThan(usual * 1.25);
  await page.keyboard.press("PageDown");
  await expect(page.getByText(/^Step 3 of/)).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(backview.source).toBeVisible();
});
