//! From a file's bytes to text. A file is UTF-8, unless a byte-order mark says that it is UTF-16.
//!
//! The page decodes with the browser's `TextDecoder`, which follows the same standard, so that the tables of
//! `encoding_rs` stay out of its download.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8};

/// The text of a file, with `\n` for each line ending. The error says why there is none.
///
/// The file is UTF-8, or UTF-16 with a byte-order mark. Bytes that are no character become U+FFFD, which a program may
/// have only in its comments.
pub fn read_text(bytes: impl Into<Vec<u8>>) -> Result<String, String> {
    let bytes = bytes.into();
    // Where decoding changes nothing, the text takes over the bytes, because copying a large file is slow.
    let is_unchanged = |text: &Cow<str>| matches!(text, Cow::Borrowed(text) if text.len() == bytes.len());
    let changed = Some(UTF_8.decode(&bytes).0).filter(|text| !is_unchanged(text)).map(Cow::into_owned);
    accept_text(changed.unwrap_or_else(|| String::from_utf8(bytes).expect("the decoder has read them as UTF-8")))
}

/// The label that the browser's `TextDecoder` needs for a file that begins with `start`.
pub fn encoding_label(start: &[u8]) -> &'static str {
    Encoding::for_bom(start).map_or(UTF_8, |(encoding, _)| encoding).name()
}

/// Like [`read_text`], for a file that has been decoded already.
pub fn accept_text(text: String) -> Result<String, String> {
    if text.starts_with("ML\u{FFFD}R") {
        return Err("this is MLIR bytecode, not text; `backview FILE -o FILE.mlir` turns it into text".into());
    }
    let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
    Ok(if has_returns { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

/// Decodes a file that comes in chunks, which may end inside a character.
pub struct ChunkDecoder(encoding_rs::Decoder);

impl Default for ChunkDecoder {
    fn default() -> ChunkDecoder {
        ChunkDecoder(UTF_8.new_decoder())
    }
}

impl ChunkDecoder {
    pub fn decode(&mut self, chunk: &[u8]) -> String {
        let mut text =
            String::with_capacity(self.0.max_utf8_buffer_length(chunk.len()).expect("a chunk fits in memory"));
        let _ = self.0.decode_to_string(chunk, &mut text, false);
        text
    }
}
