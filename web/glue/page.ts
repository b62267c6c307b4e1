// The script of a release that start.ts calls. scripts/bundle puts wasm-bindgen's script for the page inside it.

import startWasm from "page-bindings";

import { unpack } from "./wasm/packing";

export default async function start(): Promise<void> {
  const response = await fetch(new URL("page_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${String(response.status)} for page_bg.wasm`);
  await startWasm({ module_or_path: unpack(new Uint8Array(await response.arrayBuffer())) });
}
