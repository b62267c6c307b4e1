//! The files beside a program, and those that they include.
//!
//! Each reading of a file gets a stretch of offsets that no program reaches. So a [`Span`] names a file as well as a
//! place in it, and tells the includes that led there.

use std::sync::Arc;

use crate::ir::{Result, Span, ensure, error, limits};

const FIRST_OFFSET: u32 = 1 << 31;

/// Looks for the file that an include names, given that name and the name of the including file. It gives the name
/// and the text of what it finds, or says why that cannot be read.
pub type FindInclude<'a> = &'a dyn Fn(&str, &str) -> Result<Option<(String, String)>, String>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileOrigin {
    /// The user named it.
    Given,
    /// A [`FindInclude`] found it.
    Found,
    /// It stands in for MLIR's headers, and the user cannot see it.
    Prelude,
}

#[derive(Clone)]
pub struct SourceFile {
    pub name: String,
    pub text: Arc<str>,
    pub origin: FileOrigin,
}

#[derive(Clone)]
struct Reading {
    base: u32,
    file: usize,
    included_at: Option<Span>,
}

#[derive(Clone, Default)]
pub struct Sources {
    pub files: Vec<SourceFile>,
    readings: Vec<Reading>,
    bytes_read: usize,
}

impl Sources {
    pub fn add(&mut self, name: &str, text: &str, origin: FileOrigin) -> usize {
        self.files.push(SourceFile { name: name.into(), text: text.into(), origin });
        self.files.len() - 1
    }

    /// Starts a reading of a file, and gives the offset of its first byte with its text.
    pub fn open(&mut self, file: usize, included_at: Option<Span>) -> Result<(u32, Arc<str>)> {
        let (base, text) = (FIRST_OFFSET + self.bytes_read as u32, self.files[file].text.clone());
        ensure!(
            self.bytes_read + text.len() < limits::INCLUDED_BYTES,
            "the files and what they include have more than {} MiB, which is the limit",
            limits::INCLUDED_BYTES >> 20
        );
        ensure!(
            included_at.map_or(0, |at| self.includes_of(at).count()) < limits::INCLUDE_DEPTH,
            "includes are nested more than {} levels deep, which is the limit; does `{}` include itself?",
            limits::INCLUDE_DEPTH,
            &self.files[file].name
        );
        self.bytes_read += text.len() + 1;
        self.readings.push(Reading { base, file, included_at });
        Ok((base, text))
    }

    /// The file that an include at `at` means by `name`: the given one of that name, what `find` finds, or a given one
    /// that differs only in its folder.
    pub fn find(&mut self, name: &str, at: Span, find: FindInclude) -> Result<Option<usize>> {
        let given = |fits: &dyn Fn(&str) -> bool, files: &[SourceFile]| {
            files.iter().position(|file| file.origin == FileOrigin::Given && fits(&file.name))
        };
        if let Some(file) = given(&|other| other == name, &self.files) {
            return Ok(Some(file));
        }
        let includer = self.locate(at).map(|(file, _)| file);
        let from = includer.map_or("", |file| &self.files[file].name);
        match find(name, from).map_err(|cause| error!("`{}` cannot be read: {}", name, cause))? {
            Some((path, text)) => {
                let is_same = |file: &SourceFile| file_name(&file.name) == file_name(&path) && *file.text == text;
                let known = self.files.iter().position(is_same);
                Ok(Some(known.unwrap_or_else(|| self.add(&path, &text, FileOrigin::Found))))
            }
            None => Ok(given(&|other| other.ends_with(&format!("/{name}")), &self.files)
                .or_else(|| given(&|other| file_name(other) == file_name(name), &self.files))
                .filter(|&file| Some(file) != includer)),
        }
    }

    /// The file that `span` lies in, and the span counted from the start of that file. `None` for a span of the program.
    pub fn locate(&self, span: Span) -> Option<(usize, Span)> {
        let Reading { base, file, .. } = *self.reading(span)?;
        let length = self.files[file].text.len() as u32;
        let start = (span.start - base).min(length);
        Some((file, Span { start, end: span.end.saturating_sub(base).clamp(start, length) }))
    }

    pub fn origin(&self, span: Span) -> Option<FileOrigin> {
        self.reading(span).map(|reading| self.files[reading.file].origin)
    }

    /// The text at a span of a file.
    pub fn text(&self, span: Span) -> &str {
        let text = |(file, at): (usize, Span)| self.files[file].text.get(at.start as usize..at.end as usize);
        self.locate(span).and_then(text).unwrap_or_default()
    }

    /// The includes that led to `span`, the innermost first.
    pub fn includes_of(&self, span: Span) -> impl Iterator<Item = Span> {
        let includer = |span| self.reading(span)?.included_at;
        std::iter::successors(includer(span), move |&span| includer(span))
    }

    /// Whether any include so far has led to `file`.
    pub fn is_included(&self, file: usize) -> bool {
        self.readings.iter().any(|reading| reading.file == file && reading.included_at.is_some())
    }

    /// Whether `file` has been opened at all.
    pub fn is_read(&self, file: usize) -> bool {
        self.readings.iter().any(|reading| reading.file == file)
    }

    fn reading(&self, span: Span) -> Option<&Reading> {
        self.readings[..self.readings.partition_point(|reading| reading.base <= span.start)].last()
    }
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}
