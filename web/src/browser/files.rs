//! Reading the site's own files and the user's, and saving files for the user.

use std::time::Duration;

use backview::playground::page::accept_text;
use backview_web::decoder::Decoder;
use leptos::prelude::{document, set_timeout, window};
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, HtmlAnchorElement, Response, Url};

use super::{describe, glue};

/// The text of a file in `static/`.
pub async fn fetch(path: &str) -> Result<String, String> {
    let request = window().fetch_with_str(&glue::asset_url(path));
    let response: Response = JsFuture::from(request).await.map_err(describe)?.unchecked_into();
    if !response.ok() {
        return Err(format!("the server answered {} for {path}", response.status()));
    }
    let text = JsFuture::from(response.text().map_err(describe)?).await.map_err(describe)?;
    Ok(text.as_string().unwrap_or_default())
}

/// The text of a file that the user chose or dropped, or of its first `most` bytes.
pub async fn read(file: &File, most: u32) -> Result<String, String> {
    accept_text(Decoder::default().decode(&read_bytes(file, most).await?, true).map_err(describe)?)
}

pub async fn read_bytes(file: &File, most: u32) -> Result<Vec<u8>, String> {
    let start = file.slice_with_f64_and_f64(0.0, most.into()).map_err(describe)?;
    Ok(js_sys::Uint8Array::new(&JsFuture::from(start.array_buffer()).await.map_err(describe)?).to_vec())
}

/// Has the browser save `bytes` as a file.
pub fn download(name: &str, bytes: &[u8]) -> Result<(), String> {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let blob = Blob::new_with_u8_array_sequence(&parts).map_err(describe)?;
    let url = Url::create_object_url_with_blob(&blob).map_err(describe)?;
    let anchor: HtmlAnchorElement = document().create_element("a").map_err(describe)?.unchecked_into();
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    // Some browsers read the blob only once the user has picked a folder.
    set_timeout(move || _ = Url::revoke_object_url(&url), Duration::from_secs(60));
    Ok(())
}
