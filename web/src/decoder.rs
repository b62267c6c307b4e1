//! Turns the bytes of a file into text with the browser's decoder, which keeps the core's out of the download.

use backview::playground::page::encoding_label;
use wasm_bindgen::JsValue;
use web_sys::{TextDecodeOptions, TextDecoder};

/// Takes a file in chunks, which may end inside a character.
#[derive(Default)]
pub struct Decoder(Option<TextDecoder>);

impl Decoder {
    pub fn decode(&mut self, chunk: &[u8], is_last: bool) -> Result<String, JsValue> {
        let decoder = self.0.take().map_or_else(|| TextDecoder::new_with_label(encoding_label(chunk)), Ok)?;
        let options = TextDecodeOptions::new();
        options.set_stream(!is_last);
        self.0.insert(decoder).decode_with_u8_array_and_options(chunk, &options)
    }
}
