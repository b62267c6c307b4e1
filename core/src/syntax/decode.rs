//! From a file's bytes to text, however it was saved.

/// The text of a file, with `\n` for each line ending. The error says why there is none.
///
/// UTF-16 and UTF-32 are recognised, with or without a byte-order mark. All else is taken for UTF-8, and what is not
/// valid in it does no harm inside a comment or a string.
pub fn read_text(bytes: impl Into<Vec<u8>>) -> Result<String, String> {
    decode(bytes.into())
}

fn decode(bytes: Vec<u8>) -> Result<String, String> {
    if bytes.starts_with(b"ML\xefR") {
        return Err("this is MLIR bytecode, not text; `mlir-opt FILE -o FILE.mlir` turns it into text".into());
    }
    let mut text = match bytes[..] {
        [0xFF, 0xFE, 0, 0, ..] | [1..=0x7F, 0, 0, 0, ..] => from_utf32(&bytes, u32::from_le_bytes),
        [0, 0, 0xFE, 0xFF, ..] | [0, 0, 0, 1..=0x7F, ..] => from_utf32(&bytes, u32::from_be_bytes),
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, _, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes).unwrap_or_else(|other| from_other_encoding(other.as_bytes())),
    };
    if text.starts_with('\u{FEFF}') {
        text.remove(0);
    }
    let has_returns = memchr::memchr(b'\r', text.as_bytes()).is_some();
    Ok(if has_returns { text.replace("\r\n", "\n").replace('\r', "\n") } else { text })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (units, rest) = bytes.as_chunks();
    let letters = char::decode_utf16(units.iter().copied().map(unit)).map(Result::ok);
    with_replacements(letters, rest)
}

fn from_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> String {
    let (units, rest) = bytes.as_chunks();
    with_replacements(units.iter().map(|&four| char::from_u32(unit(four))), rest)
}

/// What is no character, as bytes left over at the end are, becomes the one that the parser refuses for that reason.
fn with_replacements(letters: impl Iterator<Item = Option<char>>, rest: &[u8]) -> String {
    letters.chain(rest.first().map(|_| None)).map(|letter| letter.unwrap_or(char::REPLACEMENT_CHARACTER)).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Context {
    Code,
    /// After one `/`.
    Slash,
    Comment,
    String,
    /// After a backslash in a string.
    Escape,
}

impl Context {
    fn after(self, letter: char) -> Context {
        match (self, letter) {
            (_, '\n' | '\r') | (Context::String, '"') => Context::Code,
            (Context::Comment, _) | (Context::Slash, '/') => Context::Comment,
            (Context::String, '\\') => Context::Escape,
            (Context::String | Context::Escape, _) | (_, '"') => Context::String,
            (_, '/') => Context::Slash,
            _ => Context::Code,
        }
    }
}

/// A string keeps its bytes, as escapes. In code, those of Windows-1252 that a word processor puts in are known.
fn from_other_encoding(bytes: &[u8]) -> String {
    let (mut text, mut context) = (String::with_capacity(bytes.len()), Context::Code);
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        context = chunk.valid().chars().fold(context, Context::after);
        for &byte in chunk.invalid() {
            match (context, byte) {
                (Context::String, _) => text.push_str(&format!("\\{byte:02X}")),
                (Context::Code, 0xA0) => text.push(' '),
                (Context::Code, 0x93) => text.push('“'),
                (Context::Code, 0x94) => text.push('”'),
                _ => text.push(char::REPLACEMENT_CHARACTER),
            }
            context = context.after(char::REPLACEMENT_CHARACTER);
        }
    }
    text
}
