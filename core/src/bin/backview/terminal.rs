//! What goes to standard error: diagnostics, each with its line of the input, and dumps.

use std::io::{self, Write};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use backview::playground::{Diagnostic, Files, Listener, Place, Severity};

use crate::progress;
use crate::status::Status;
use crate::timing::Stopwatch;

const LINE_ENDS: [char; 2] = ['\n', '\r'];

/// Reports on one text.
pub struct Terminal {
    name: String,
    /// The files that a place may be in besides.
    files: Files,
    /// Worked out for the first diagnostic.
    line_starts: Vec<usize>,
    pub stopwatch: Stopwatch,
}

impl Terminal {
    pub fn new(name: &str) -> Terminal {
        Terminal {
            name: name.to_owned(),
            files: Files::default(),
            line_starts: Vec::new(),
            stopwatch: Stopwatch::default(),
        }
    }

    pub fn with_files(self, files: &Files) -> Terminal {
        Terminal { files: files.clone(), ..self }
    }

    pub fn report(&mut self, diagnostic: &Diagnostic, source: &str) {
        let (label, level) = match diagnostic.severity {
            Severity::Error => ("error", Level::ERROR),
            Severity::Warning => ("warning", Level::WARNING),
            Severity::Remark => ("remark", Level::INFO),
        };
        self.say(label, level, &diagnostic.message, diagnostic.place, source);
        for related in &diagnostic.related {
            self.say("note", Level::NOTE, &related.message, related.place, source);
        }
        if let Some(help) = &diagnostic.help {
            complain(&format!("help: {}\n", printable(help)));
        }
    }

    fn say(&mut self, label: &str, level: Level, message: &str, place: Option<Place>, source: &str) {
        if let Some(mut place) = place
            && let Some((name, text)) = place.file.take().and_then(|index| self.files.file(index))
        {
            return Terminal::new(name).say(label, level, message, Some(place), text);
        }
        let position = place.map_or(String::new(), |place| format!(":{}:{}", place.line, place.column));
        complain(&format!("{}{position}: {label}: {}\n", self.name, printable(message)));
        if let Some(place) = place {
            let _ = progress::suspend(|| writeln!(anstream::stderr(), "{}", self.excerpt(level, place, source)));
        }
    }

    /// The line on which `place` starts, underlined.
    fn excerpt(&mut self, level: Level, place: Place, source: &str) -> String {
        if self.line_starts.is_empty() {
            let ends = source.match_indices(LINE_ENDS).filter(|&(at, _)| !source[at..].starts_with("\r\n"));
            self.line_starts.extend([0].into_iter().chain(ends.map(|(at, _)| at + 1)));
        }
        let line = source[self.line_starts[place.line as usize - 1]..].split(LINE_ENDS).next().unwrap_or_default();
        let start = line.floor_char_boundary(place.column as usize - 1);
        let mut units = place.from;
        let inside = line[start..].chars().take_while(|c| {
            units += c.len_utf16() as u32;
            units <= place.to
        });
        let underline = AnnotationKind::Primary.span(start..start + inside.map(char::len_utf8).sum::<usize>());
        let snippet = Snippet::source(line).line_start(place.line as usize).annotation(underline);
        Renderer::styled().render(&[Group::with_level(level).element(snippet)])
    }
}

impl Listener for Terminal {
    fn diagnostic(&mut self, diagnostic: &Diagnostic, source: &str) {
        self.report(diagnostic, source);
    }

    fn dump(&mut self, text: &str) {
        complain(text);
    }

    fn phase(&mut self, name: &str) {
        progress::show(|| name.to_owned());
        self.stopwatch.start(name);
    }
}

/// Reports an error that is about the command and not about the program.
pub fn refuse(status: Status, message: &str) -> Status {
    complain(&format!("backview: error: {}\n", printable(message)));
    status
}

/// If standard error is closed too, there is nobody left to tell.
pub fn complain(text: &str) {
    let _ = progress::suspend(|| io::stderr().write_all(text.as_bytes()));
}

/// A message may quote the input, whose control characters must not reach the terminal as commands.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { c.escape_default().to_string() } else { c.to_string() }).collect()
}
