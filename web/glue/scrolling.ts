// Brings things into view. Each function scrolls one thing, where `scrollIntoView` would move all that encloses it.

/** In pixels, around what is shown. */
const MARGIN = 12;

/**
 * Shows the elements that match the first of `selectors` that has a match. Semicolons part the selectors. If the
 * elements do not all fit, the view starts at the first of them.
 */
export function scrollToShow(viewSelector: string, selectors: string): void {
  requestAnimationFrame(() => {
    const view = document.querySelector(viewSelector);
    if (!view) return;
    const matches = selectors.split(";").map((selector) => [...view.querySelectorAll(selector)]);
    const boxes = matches.find((elements) => elements.length > 0)?.map((element) => element.getBoundingClientRect());
    if (!boxes) return;
    const { left, top } = view.getBoundingClientRect();
    // On a phone the status bar may cover most of the view. What is left is used, if anything fits there.
    const uncovered = (document.querySelector(".status-bar")?.getBoundingClientRect().top ?? Infinity) - top;
    const height = uncovered > 3 * MARGIN ? Math.min(uncovered, view.clientHeight) : view.clientHeight;
    view.scrollBy(
      distance(boxes.map((box) => [box.left - left, box.right - left]), view.clientWidth),
      distance(boxes.map((box) => [box.top - top, box.bottom - top]), height),
    );
  });
}

export function scrollPageTo(selector: string): void {
  requestAnimationFrame(() => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    const covered = document.querySelector(".status-bar")?.clientHeight ?? 0;
    if (box) scrollBy(0, distance([[box.top, box.bottom]], innerHeight - covered));
  });
}

/** The shortest scroll along one axis that brings the spans into a view of `size`. */
function distance(spans: [start: number, end: number][], size: number): number {
  const [firstStart = 0] = spans[0] ?? [];
  const [start, end] = [Math.min(...spans.map((span) => span[0])), Math.max(...spans.map((span) => span[1]))];
  if (start >= 0 && end <= size) return 0;
  if (end - start + 2 * MARGIN > size) return firstStart - MARGIN;
  return start < 0 ? start - MARGIN : end + MARGIN - size;
}
