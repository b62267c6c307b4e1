// The first script to run: it starts the page, and then has the site kept for use offline.

import start from "./page.js";

const loading = document.querySelector("#loading");
try {
  await start();
  loading?.remove();
} catch (error) {
  loading?.replaceChildren(`Backview could not start (${String(error)}). It needs a browser with WebAssembly.`);
  throw error;
}

try {
  await navigator.serviceWorker.register("service-worker.js");
} catch (error) {
  // Private windows, sandboxed frames and plain HTTP have no service workers. The page still works online.
  console.info("Backview will not be available offline:", error);
}
