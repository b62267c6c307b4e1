// What the page's Rust calls. web/src/browser/glue.rs declares the same.

export { askToPersist, claimBases, isPersistent, readBase, writeBase } from "./database";
export { draw } from "./draw";
export { Editor } from "./editor";
export { keepForOffline } from "./offline";
export { scrollPageTo, scrollToShow } from "./scrolling";

/** This script lies in the folder of its release, with all the other files of that release. */
export function assetUrl(path: string): string {
  return new URL(path, import.meta.url).href;
}

export function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}
