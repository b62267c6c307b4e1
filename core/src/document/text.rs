//! A text that the user gave, and how places in it are told to a front end.

use std::cell::OnceCell;
use std::ops::Range;

use super::{Diagnostic, Input, Place, Related, Severity, ViewSettings, fences};
use crate::dialects::registry;
use crate::ir::{self, Ir, Span, error, limits};
use crate::syntax::{Naming, PrintOptions, Printer, Source, parse_part, token_at};
use crate::verify::verify;

pub struct Document {
    pub source: Source,
    input: Input,
    /// The byte and UTF-16 offsets just past each character that is not ASCII.
    wide_characters: OnceCell<Vec<(u32, u32)>>,
}

impl Document {
    pub fn new(input: Input, name: &str, text: String) -> Document {
        Document { source: Source::new(name, text), input, wide_characters: OnceCell::new() }
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Leaves the document empty.
    pub fn take_text(&mut self) -> String {
        let empty = Document::new(self.input, &self.source.name, String::new());
        std::mem::replace(self, empty).source.text
    }

    /// Parses and verifies the whole text, and keeps only errors.
    pub fn load(&self) -> Result<Ir, Vec<Diagnostic>> {
        let mut said = Vec::new();
        let loaded = self.load_part(0..self.text().len(), &mut said);
        loaded.ok_or_else(|| said.into_iter().filter(|it| it.severity == Severity::Error).collect())
    }

    /// Parses and verifies a stretch of the text. Errors, warnings and remarks go to `said`.
    pub fn load_part(&self, part: Range<usize>, said: &mut Vec<Diagnostic>) -> Option<Ir> {
        if self.text().len() > limits::INPUT {
            let too_large = error!("the input is larger than {} MiB, which is the limit", limits::INPUT >> 20);
            said.push(self.describe_alone(&too_large));
            return None;
        }
        let mut warnings = Vec::new();
        let (mut ir, mut parsed) = parse_part(registry(), &self.source, part.clone(), &mut warnings);
        if let Some(fault) = parsed.as_ref().err().and_then(|error| error.span)
            && let Some((program, left_out)) = fences::program_apart_from(self.text(), part, fault)
        {
            warnings = vec![left_out];
            (ir, parsed) = parse_part(registry(), &self.source, program, &mut warnings);
        }
        let errors = parsed.map_or_else(|error| vec![error], |()| verify(&ir));
        said.extend(errors.iter().chain(&warnings).map(|diagnostic| self.describe(&ir, diagnostic)));
        errors.is_empty().then_some(ir)
    }

    pub fn print_options(&self, view: ViewSettings) -> PrintOptions<'_> {
        PrintOptions {
            generic: view.generic,
            debug_info: view.locations.then_some(&self.source),
            local_scope: false,
            naming: if view.mlir_names { Naming::Mlir } else { Naming::Kept },
        }
    }

    pub fn describe(&self, ir: &Ir, diagnostic: &ir::Diagnostic) -> Diagnostic {
        let spell = |message| Printer::new(ir).plain_text(message);
        let notes = diagnostic.notes.iter();
        Diagnostic {
            severity: match diagnostic.severity {
                ir::Severity::Error => Severity::Error,
                ir::Severity::Warning => Severity::Warning,
                ir::Severity::Remark => Severity::Remark,
            },
            message: spell(&diagnostic.message),
            place: diagnostic.span.map(|span| self.place(span)),
            related: notes.map(|(at, note)| Related { message: spell(note), place: Some(self.place(*at)) }).collect(),
            help: diagnostic.help.as_ref().map(spell),
        }
    }

    /// For a diagnostic that mentions nothing of a program.
    pub fn describe_alone(&self, diagnostic: &ir::Diagnostic) -> Diagnostic {
        self.describe(&Ir::new(registry()), diagnostic)
    }

    pub fn place(&self, span: Span) -> Place {
        let start = self.text().floor_char_boundary(span.start as usize) as u32;
        let token = Some(token_at(self.text(), start as usize).span()).filter(|token| token.start == start);
        let end = if span.end > start { span.end } else { token.map_or(start, |token| token.end) };
        let (line, column) = self.source.line_and_column(start);
        Place { input: self.input, line, column, from: self.utf16_offset(start), to: self.utf16_offset(end) }
    }

    pub fn byte_offset(&self, utf16_offset: u32) -> usize {
        let wide = self.wide_characters();
        let (bytes, units) = *wide[..wide.partition_point(|&(_, end)| end <= utf16_offset)].last().unwrap_or(&(0, 0));
        self.text().floor_char_boundary(bytes.saturating_add(utf16_offset - units) as usize)
    }

    fn utf16_offset(&self, offset: u32) -> u32 {
        let wide = self.wide_characters();
        let (bytes, units) = *wide[..wide.partition_point(|&(end, _)| end <= offset)].last().unwrap_or(&(0, 0));
        units + (offset - bytes)
    }

    fn wide_characters(&self) -> &[(u32, u32)] {
        self.wide_characters.get_or_init(|| {
            let mut units = 0;
            let ends = self.text().char_indices().filter_map(|(at, character)| {
                units += character.len_utf16() as u32;
                (!character.is_ascii()).then_some(((at + character.len_utf8()) as u32, units))
            });
            ends.collect()
        })
    }
}
