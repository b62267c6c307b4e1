// The first script to run. It lies outside the releases' folders, so that it still loads when a cache has kept an
// index.html whose release is gone. It must therefore be able to start any release.

import { releaseNamedIn } from "./release";

const BROWSERS = "Chrome or Edge 123, Firefox 128, or Safari 17.5";

const loading = document.querySelector("#loading");
const named = document.currentScript?.dataset.release ?? "";

if (typeof WebAssembly === "undefined" || !CSS.supports("color", "light-dark(red, red)")) {
  say(`Backview needs WebAssembly, and a browser no older than ${BROWSERS}.`);
} else {
  start(named)
    .catch(startNewest)
    .then(
      () => loading?.remove(),
      (error: unknown) => say(`Backview could not start (${String(error)}). Try reloading the page.`),
    );
}

async function start(release: string): Promise<void> {
  const page = (await import(new URL(`${release}/page.js`, location.href).href)) as { default: () => Promise<unknown> };
  await page.default();
}

/** Asks for index.html under an address that no cache has seen, and starts the release that it names. */
async function startNewest(failure: unknown): Promise<void> {
  const response = await fetch(`index.html?${String(Date.now())}`, { cache: "no-store" });
  const newest = releaseNamedIn(await response.text());
  if (newest === undefined || newest === named) throw failure;
  for (const link of document.querySelectorAll<HTMLLinkElement>("link[rel=stylesheet], link[rel=icon]")) {
    link.href = link.href.replace(named, newest);
  }
  await start(newest);
}

function say(text: string): void {
  if (loading) loading.textContent = text;
}
