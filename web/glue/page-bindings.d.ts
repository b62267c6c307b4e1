/** The script that wasm-bindgen writes for web/src/main.rs. */
declare module "page-bindings" {
  export default function startWasm(options: { module_or_path: BufferSource }): Promise<unknown>;
}
