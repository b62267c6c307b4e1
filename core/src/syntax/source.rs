//! The input text, and the lines and columns of places in it.

use std::cell::OnceCell;

pub struct Source {
    /// The file's name, as locations and diagnostics spell it.
    pub name: String,
    pub text: String,
    line_starts: OnceCell<Vec<u32>>,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { name: name.into(), text: text.into(), line_starts: OnceCell::new() }
    }

    /// Both count from 1. As in MLIR's locations, a column is a byte.
    pub fn line_and_column(&self, offset: u32) -> (u32, u32) {
        let starts = self.line_starts.get_or_init(|| {
            let bytes = self.text.as_bytes();
            let endings = memchr::memchr2_iter(b'\n', b'\r', bytes).filter(|&at| !bytes[at..].starts_with(b"\r\n"));
            std::iter::once(0).chain(endings.map(|at| at as u32 + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line as u32, offset - starts[line - 1] + 1)
    }
}
