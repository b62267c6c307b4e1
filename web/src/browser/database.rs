//! The Rust side of `web/glue/database.ts`.

use js_sys::Promise;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    /// The promise gives a string, a file or `undefined`.
    #[wasm_bindgen(js_name = readBase)]
    pub fn read_base(key: &str) -> Promise;

    /// `content` is a string or a file. The promise gives `stored`, `full` or `forbidden`.
    #[wasm_bindgen(js_name = writeBase)]
    pub fn write_base(key: &str, content: &JsValue) -> Promise;

    /// The promise gives an array of those `keys` under which nothing is stored.
    #[wasm_bindgen(js_name = claimBases)]
    pub fn claim_bases(claimant: &str, keys: js_sys::Array) -> Promise;

    /// Asks the browser not to erase the site's storage by itself.
    #[wasm_bindgen(js_name = askToPersist)]
    pub fn ask_to_persist();

    /// The promise gives whether the browser has agreed to that.
    #[wasm_bindgen(js_name = isPersistent)]
    pub fn is_persistent() -> Promise;
}
