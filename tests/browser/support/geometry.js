// What a user can see of the page.

import { expect } from "@playwright/test";

export const height = async (locator) => (await locator.boundingBox()).height;
export const width = async (locator) => (await locator.boundingBox()).width;

/** Whether the element is on the screen, whole, with nothing drawn over its middle. */
export async function expectInSight(locator) {
  await expect(locator).toBeInViewport({ ratio: 0.95 });
  const isOnTop = (element) => {
    const { left, top, width, height } = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  };
  await expect.poll(() => locator.evaluate(isOnTop)).toBe(true);
}

/** In the page: each pair of texts or controls whose visible parts lie over one another, and what sticks out sideways. */
export function collisions() {
  const visiblePart = (box, element) => {
    let { left, top, right, bottom } = box;
    for (let outer = element; outer; outer = outer.parentElement) {
      const style = getComputedStyle(outer);
      if (style.clipPath !== "none" || style.visibility === "hidden") return undefined;
      if (style.overflow === "visible" || style.display === "contents") continue;
      const clip = outer.getBoundingClientRect();
      [left, top] = [Math.max(left, clip.left), Math.max(top, clip.top)];
      [right, bottom] = [Math.min(right, clip.right), Math.min(bottom, clip.bottom)];
    }
    return right > left && bottom > top ? { left, top, right, bottom } : undefined;
  };
  const things = [];
  const add = (name, element, boxes) => {
    // A bar that sticks to the edge of a phone's screen has the page scroll beneath it.
    const bar = element.closest(".status-bar");
    const layer = bar && getComputedStyle(bar).position === "sticky" ? bar : null;
    for (const box of [...boxes].map((box) => visiblePart(box, element))) if (box) things.push({ name, element, box, layer });
  };
  const texts = document.createTreeWalker(document.querySelector(".page"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const range = document.createRange();
    range.selectNodeContents(texts.currentNode);
    const text = texts.currentNode.data.trim();
    if (text) add(text, texts.currentNode.parentElement, range.getClientRects());
  }
  for (const control of document.querySelectorAll(".page :is(button, input, select)")) {
    add(control.ariaLabel ?? control.textContent, control, control.getClientRects());
  }
  const found = document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways"] : [];
  things.forEach((one, index) => {
    for (const other of things.slice(index + 1)) {
      const across = Math.min(one.box.right, other.box.right) - Math.max(one.box.left, other.box.left);
      const down = Math.min(one.box.bottom, other.box.bottom) - Math.max(one.box.top, other.box.top);
      const areRelated = one.element.contains(other.element) || other.element.contains(one.element);
      if (across > 3 && down > 3 && !areRelated && one.layer === other.layer) found.push(`${one.name} / ${other.name}`);
    }
  });
  return found;
}

export const expectNoCollisions = (page) => expect.poll(() => page.evaluate(collisions)).toEqual([]);
