//! The Rust side of `web/glue/index.ts`.

use serde::Serialize;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    /// The address of a file that was built with this page.
    #[wasm_bindgen(js_name = assetUrl)]
    pub fn asset_url(path: &str) -> String;

    /// Whether the page was started by a reload.
    #[wasm_bindgen(js_name = wasReloaded)]
    pub fn was_reloaded() -> bool;

    /// Has the service worker store the site. The promise gives whether the page then opens offline.
    #[wasm_bindgen(js_name = keepForOffline)]
    pub fn keep_for_offline() -> js_sys::Promise;

    /// Once the changes under way are drawn, scrolls the element that matches `view` to what matches the first of
    /// `selectors` that has a match. Semicolons part them.
    #[wasm_bindgen(js_name = scrollToShow)]
    pub fn scroll_to_show(view: &str, selectors: &str);

    /// Where the page itself scrolls, as on a phone, brings the element that matches `selector` into view.
    #[wasm_bindgen(js_name = scrollPageTo)]
    pub fn scroll_page_to(selector: &str);

    /// See [`draw`](super::draw).
    pub(super) fn draw(parent: &web_sys::Element, json: &str);

    /// A plain field at first, and CodeMirror once it is upgraded.
    pub type Editor;

    /// `language` is `source`, `pipeline`, `tablegen` or `pdll`. The rest are functions; `field.ts` gives their types.
    #[wasm_bindgen(constructor)]
    pub fn new(
        parent: &web_sys::Element,
        language: &str,
        changed: JsValue,
        hover: JsValue,
        vocabulary: JsValue,
    ) -> Editor;

    /// Downloads CodeMirror, which takes over the text, the selection and the focus.
    #[wasm_bindgen(method)]
    pub fn upgrade(this: &Editor) -> js_sys::Promise;

    /// Replaces the text, without calling `changed`. Undo never leads out of another document.
    #[wasm_bindgen(method, js_name = setText)]
    pub fn set_text(this: &Editor, text: &str, is_another_document: bool);

    /// Underlines a list of [`Mark`]s, instead of any earlier ones.
    #[wasm_bindgen(method, js_name = setMarks)]
    pub fn set_marks(this: &Editor, marks: JsValue);

    /// Lights a list of pairs of offsets, instead of any earlier ones.
    #[wasm_bindgen(method)]
    pub fn light(this: &Editor, stretches: JsValue);

    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    /// Selects a stretch, scrolls to it and takes the focus.
    #[wasm_bindgen(method)]
    pub fn reveal(this: &Editor, from: u32, to: u32);
}

/// An underlined stretch of an editor's text.
#[derive(Serialize)]
pub struct Mark {
    pub from: u32,
    pub to: u32,
    pub severity: backview::playground::Severity,
    pub message: String,
}
