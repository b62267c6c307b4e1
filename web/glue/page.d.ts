/** Runs the page's wasm. wasm-bindgen writes this module when the site is built. */
export default function start(): Promise<unknown>;
