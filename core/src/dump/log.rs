//! Cuts a log, as it arrives, into dumps and the diagnostics between them.

use std::borrow::Cow;

use super::aliases::Expander;
use super::header::{Header, read_header, without_margin};
use super::slabs::{Slab, Texts, cut_into_slabs};
use crate::document::{Diagnostic, Related, Severity};

const SEVERITIES: [(&str, Option<Severity>); 4] = [
    ("error: ", Some(Severity::Error)),
    ("warning: ", Some(Severity::Warning)),
    ("remark: ", Some(Severity::Remark)),
    ("note: ", None),
];

#[derive(Default)]
pub struct Log {
    dumps: Vec<Dump>,
    diagnostics: Vec<Diagnostic>,
    /// The start of a line whose end has not arrived.
    partial_line: String,
    line_count: u32,
    /// What stood before the last header on its line.
    margin: String,
    open: Option<(Header, Body)>,
    texts: Texts,
    expander: Expander,
}

pub struct Dump {
    pub header: Header,
    /// Never empty.
    pub slabs: Vec<Slab>,
}

#[derive(Default)]
struct Body {
    text: String,
    is_in_region: bool,
}

/// Whether `text` has two dumps or more. One alone is a program with a comment on top.
pub fn is_dump_log(text: &str) -> bool {
    has_dumps(text, 2)
}

pub fn has_dump(text: &str) -> bool {
    has_dumps(text, 1)
}

fn has_dumps(text: &str, count: usize) -> bool {
    let mut headers = text.split(['\n', '\r']).filter(|line| read_header(&as_written(line)).is_some());
    memchr::memmem::find(text.as_bytes(), b"Dump").is_some() && headers.nth(count - 1).is_some()
}

impl Log {
    pub fn feed(&mut self, mut chunk: &str) {
        while let Some(end) = memchr::memchr(b'\n', chunk.as_bytes()) {
            let mut line = std::mem::take(&mut self.partial_line) + &chunk[..end];
            as_written(&line).trim_end().split('\r').for_each(|line| self.take_line(line.trim_end()));
            line.clear();
            (self.partial_line, chunk) = (line, &chunk[end + 1..]);
        }
        self.partial_line += chunk;
    }

    pub fn end(mut self) -> (Vec<Dump>, Vec<Diagnostic>) {
        self.feed("\n");
        self.close_dump();
        (self.dumps, self.diagnostics)
    }

    fn take_line(&mut self, line: &str) {
        self.line_count = self.line_count.saturating_add(1);
        if let Some((margin, header)) = read_header(line) {
            self.close_dump();
            let (pass, line, diagnostics) = (self.texts.share(&header.pass), self.line_count, self.diagnostics.len());
            self.open = Some((Header { pass, line, diagnostics, ..header }, Body::default()));
            return margin.clone_into(&mut self.margin);
        }
        let line = without_margin(line, &self.margin);
        // A log that was pasted into Markdown ends with a fence.
        if line.starts_with("```") {
            return self.close_dump();
        }
        // IR has no such line at the margin, so it is a diagnostic even where another thread wrote it into a dump.
        if self.take_diagnostic(line) {
            return;
        }
        let Some((_, body)) = &mut self.open else { return };
        if !line.is_empty() {
            if !line.starts_with([' ', '^']) {
                body.is_in_region = line.ends_with('{');
            }
            body.text.extend([line, "\n"]);
        } else if !body.is_in_region && !body.text.is_empty() {
            self.close_dump();
        }
    }

    fn take_diagnostic(&mut self, line: &str) -> bool {
        let Some((severity, message)) = read_diagnostic(line) else { return false };
        match (severity, self.diagnostics.last_mut()) {
            (None, Some(last)) => last.related.push(Related { message, place: None }),
            _ => self.diagnostics.push(Diagnostic::new(severity.unwrap_or(Severity::Remark), message)),
        }
        true
    }

    fn close_dump(&mut self) {
        let Some((header, body)) = self.open.take() else { return };
        let (kept_aliases, text) = self.expander.expand(&body.text);
        if body.is_in_region || text.is_empty() {
            let message = format!("the dump at line {} is cut short, and is left out", header.line);
            return self.diagnostics.push(Diagnostic::new(Severity::Warning, message));
        }
        self.dumps.push(Dump { header, slabs: cut_into_slabs(&kept_aliases, &text, &mut self.texts) });
    }
}

/// Without the colour codes of a terminal, or the no-break spaces of a page that it was copied from.
fn as_written(line: &str) -> Cow<'_, str> {
    if memchr::memchr2(0x1B, 0xA0, line.as_bytes()).is_none() {
        return line.into();
    }
    let uncoloured = line.split("\x1B[").enumerate().map(|(position, piece)| match position {
        0 => piece,
        _ => piece.split_once(|letter: char| letter.is_ascii_alphabetic()).map_or("", |(_, text)| text),
    });
    uncoloured.collect::<String>().replace('\u{A0}', " ").into()
}

/// `file.mlir:3:1: error: text` gives `file.mlir:3:1: text`. A note has no severity.
fn read_diagnostic(line: &str) -> Option<(Option<Severity>, String)> {
    if line.starts_with([' ', '^', '}', '#', '!', '%', '"']) {
        return None;
    }
    let found = SEVERITIES.iter().filter_map(|&(word, severity)| Some((line.split_once(word)?, severity)));
    let ((place, text), severity) = found.min_by_key(|((place, _), _)| place.len())?;
    let is_place = place.is_empty() || place.ends_with(": ") && !place.contains(['{', '=']);
    is_place.then(|| (severity, format!("{place}{text}")))
}
