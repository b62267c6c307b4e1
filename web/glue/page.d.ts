// wasm-bindgen writes this module when the site is built, and scripts/bundle says where.
declare module "wasm-bindgen-page" {
  /** Runs the page's wasm. */
  export default function start(): Promise<unknown>;
}
