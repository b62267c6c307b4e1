// No edit is lost.

import { readFileSync } from "node:fs";

import { expect, kernel, kernels, test } from "./support/fixtures.js";

async function edit(backview, name) {
  await backview.write(kernel(name));
  await expect(backview.after).toContainText(`@${name}`);
}

async function openDraft(backview, name) {
  await backview.button("Examples").click();
  await backview.page.getByTestId("draft").filter({ hasText: name }).click();
  await expect(backview.source).toContainText(name);
}

test("on a reload straight after a keystroke", async ({ backview, page }) => {
  await backview.open();
  await backview.source.pressSequentially("// typed");
  await page.reload();
  await expect(backview.source).toContainText("// typed");
});

test("on a reload of a program that is too large for the address bar", async ({ backview, page }) => {
  await backview.run(kernels(2500), "add-out-parameter");
  await backview.source.pressSequentially("// typed\n");
  await page.reload();
  await expect(backview.source).toContainText("// typed");
});

test("on choosing an example, and on Back and Forward", async ({ backview, page }) => {
  await backview.open();
  await edit(backview, "first");
  await backview.chooseExample("An expanded temporary");
  await expect(backview.source).toContainText("%grid");
  await edit(backview, "second");
  await page.goBack();
  await expect(backview.source).toContainText("@first");
  await page.goForward();
  await expect(backview.source).toContainText("@second");
  await openDraft(backview, "@first");
});

test("on opening a link, sound or damaged", async ({ backview, page }) => {
  await backview.open();
  await edit(backview, "mine");
  await backview.open("#v1=eJy");
  await expect(backview.diagnostics).toContainText("truncated");
  await expect(backview.source).toContainText("@mine");
  await backview.open("#example=alloc");
  await expect(backview.source).toContainText("A returned allocation");
  await page.reload();
  await openDraft(backview, "@mine");
});

test("with two tabs open, or on closing them", async ({ backview, anotherTab }) => {
  await backview.open();
  await edit(backview, "left");
  const right = await anotherTab();
  await right.open();
  await expect(right.source).toContainText("@left");
  await edit(right, "right");
  for (const [tab, name] of [[backview, "@left"], [right, "@right"]]) {
    await tab.page.reload();
    await expect(tab.source).toContainText(name);
    await tab.page.close();
  }
  const later = await anotherTab();
  await later.open();
  await expect(later.source).toContainText("@right");
  await openDraft(later, "@left");
});

function forbidStorage() {
  Object.defineProperty(window, "localStorage", {
    get() {
      throw new DOMException("denied", "SecurityError");
    },
  });
}

function fillStorage() {
  for (let size = 1 << 22; size > 0; size >>= 1) {
    try {
      localStorage.setItem(`filler ${size}`, "x".repeat(size));
    } catch {
      // A smaller piece may still fit.
    }
  }
}

for (const [condition, spoil] of [["forbids", forbidStorage], ["full", fillStorage]]) {
  test(`when storage fails (${condition}), which gets a message`, async ({ backview, page }) => {
    await page.addInitScript(spoil);
    await backview.open();
    await edit(backview, "mine");
    await expect(backview.diagnostics).toContainText(condition);
    await backview.chooseExample("An expanded temporary");
    await expect(backview.source).toContainText("%grid");
    await openDraft(backview, "@mine");
    const prompts = [];
    page.on("dialog", (dialog) => prompts.push(dialog.type()) && dialog.accept());
    await page.reload();
    await expect(backview.source).toContainText("@mine");
    expect(prompts).toEqual(["beforeunload"]);
  });
}

test("on a new release: the stored format is read, and unknown ones are left alone", async ({ backview, page }) => {
  const stored = {
    "backview.draft.a": JSON.stringify({ format: 1, saved: 1, state: { source: kernel("old"), pipeline: "" } }),
    "backview.draft.b": JSON.stringify({ format: 3, saved: 2, state: { source: kernel("future") } }),
    "backview.draft.c": "{ not JSON",
  };
  await backview.open();
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  await page.goto("about:blank");
  await backview.open();
  await expect(backview.source).toContainText("@old");
  await edit(backview, "new");
  expect(await page.evaluate(() => ({ ...localStorage }))).toMatchObject(stored);
});

test("on a new release: the drafts of 0.1.0 open whole", async ({ backview, page }) => {
  const stored = JSON.parse(readFileSync(new URL("../links/drafts.json", import.meta.url)));
  const [lesson, log] = Object.values(stored).map((draft) => JSON.parse(draft).state);
  await backview.open();
  await page.evaluate((stored) => Object.assign(localStorage, stored), stored);
  for (const [name, state] of [[lesson.lesson.title, lesson], ["IR Dump", log]]) {
    await backview.button("Examples").click();
    await page.getByTestId("draft").filter({ hasText: name }).click();
    await expect(backview.pipeline).toHaveText(state.pipeline);
    await backview.ready();
    await backview.button("Share").click();
    const { text } = await backview.downloaded("Save as a file");
    expect({ ...JSON.parse(text), engine: state.engine, digest: state.digest }).toMatchObject(state);
    await page.keyboard.press("Escape");
  }
});

test("and one draft holds them all, through reloads, with lasting storage asked for", async ({ backview, page }) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.hasAsked = true)));
  await backview.open();
  for (const round of [1, 2, 3]) {
    await page.reload();
    await backview.ready();
    await backview.source.pressSequentially(`// ${round}\n`);
  }
  expect(await page.evaluate(() => window.hasAsked)).toBe(true);
  await backview.button("Examples").click();
  await expect(page.getByTestId("draft")).toHaveCount(1);
  await expect(page.getByRole("dialog")).toContainText("Safari erases it after a week");
});

test("unless the user deletes it, which can be undone", async ({ backview, page }) => {
  const storedCount = () => page.evaluate(() => localStorage.length);
  await backview.open();
  await edit(backview, "mine");
  await backview.button("Examples").click();
  await backview.button("Delete this draft").click();
  expect(await storedCount()).toBe(0);
  await backview.button("Keep this draft").click();
  expect(await storedCount()).toBe(1);
});
