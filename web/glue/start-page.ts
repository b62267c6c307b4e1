// The first script to run: it starts the page.

import start from "wasm-bindgen-page";

const loading = document.querySelector("#loading");
try {
  await start();
  loading?.remove();
} catch (error) {
  loading?.replaceChildren(`Backview could not start (${String(error)}). It needs a browser with WebAssembly.`);
  throw error;
}
