// The script of a release that start.ts calls. scripts/bundle puts wasm-bindgen's script for the page inside it.

import startWasm from "page-bindings";

import { fetchWasm } from "./wasm/fetching";

/** scripts/bundle fills this in. */
declare const PAGE_FILE: string;

export default async function start(): Promise<void> {
  await startWasm({ module_or_path: await fetchWasm(new URL(PAGE_FILE, import.meta.url).href) });
}
