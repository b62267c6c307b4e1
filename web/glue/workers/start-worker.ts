// Loads the engine. A failure is reported as an error of the worker, which is what the page listens for.

declare const wasm_bindgen: (options: { module_or_path: string }) => Promise<unknown>;

importScripts("worker.js");
wasm_bindgen({ module_or_path: "worker_bg.wasm" }).catch(reportError);
