//! The files that may stand beside a program: dialects in TableGen, and patterns in PDLL.

use serde::{Deserialize, Serialize};

/// A file beside the program. The ending of its name says what it holds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct File {
    /// Its name or path, such as `Toy.td`.
    pub name: String,
    /// All that it holds.
    pub text: String,
}

/// The language of a [`File`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// Dialects, in a file whose name ends with `.td`.
    TableGen,
    /// Rewrite patterns, in a file whose name ends with `.pdll`.
    Pdll,
}

impl File {
    /// Its language, if its name tells one.
    pub fn kind(&self) -> Option<FileKind> {
        FileKind::of(&self.name)
    }
}

impl FileKind {
    /// The language of a file that is called `name`.
    pub fn of(name: &str) -> Option<FileKind> {
        match name.rsplit_once('.')?.1 {
            ending if ending.eq_ignore_ascii_case("td") => Some(FileKind::TableGen),
            ending if ending.eq_ignore_ascii_case("pdll") => Some(FileKind::Pdll),
            _ => None,
        }
    }
}
