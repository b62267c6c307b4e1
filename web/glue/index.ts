// What the page's Rust calls. web/src/browser/glue.rs declares the same.

export { draw } from "./draw";
export { Editor } from "./editor";

/** This script lies in the folder of its release, with all the other files of that release. */
export function assetUrl(path: string): string {
  return new URL(path, import.meta.url).href;
}

export function wasReloaded(): boolean {
  const [navigation] = performance.getEntriesByType("navigation");
  return navigation instanceof PerformanceNavigationTiming && navigation.type === "reload";
}

/** This downloads the whole release. */
export async function keepForOffline(): Promise<void> {
  try {
    await navigator.serviceWorker.register("service-worker.js");
  } catch (error) {
    // Private windows, sandboxed frames and plain HTTP have no service workers. The page still works online.
    console.info("Backview will not be available offline:", error);
  }
}
