//! A text that the user gave, and how places in it are told to a front end.

use std::cell::OnceCell;
use std::ops::Range;

use super::markdown::{mlir_blocks, remark_on};
use super::parts::part_ranges;
use super::{Diagnostic, Files, Input, Place, Related, Severity, ViewSettings};
use crate::ir::{self, Ir, Span, error, limits, msg};
use crate::rewrite::History;
use crate::syntax::{Naming, PrintOptions, Printer, Source, parse_part, token_at, tokens_from};
use crate::verify::verify;

pub struct Document {
    pub source: Source,
    input: Input,
    /// The dialects that the text may use, and the patterns for it.
    pub files: Files,
    /// Whether it stands for a file of bytecode. It then has no text, and a place is an offset into that file.
    is_bytecode: bool,
    /// The byte and UTF-16 offsets just past each character that is not ASCII.
    wide_characters: OnceCell<Vec<(u32, u32)>>,
}

impl Document {
    pub fn new(input: Input, name: &str, text: String) -> Document {
        Document {
            source: Source::new(name, text),
            input,
            files: Files::default(),
            is_bytecode: false,
            wide_characters: OnceCell::new(),
        }
    }

    /// The same text, with these files beside it.
    pub fn with_files(self, files: &Files) -> Document {
        Document { files: files.clone(), ..self }
    }

    /// A history for passes on the text's program.
    pub fn new_history(&self) -> History {
        let mut history = History::default();
        history.user_patterns.set = self.files.patterns().map(|patterns| patterns.all.clone());
        history
    }

    /// Calls `look` on the program as it is run: the user's own ops stand for what their patterns define them as. The
    /// words say which those are, to follow a verdict.
    pub fn as_defined<T>(&self, ir: &mut Ir, look: &dyn Fn(&Ir) -> T) -> (T, Option<String>) {
        let Some(patterns) = self.files.patterns() else { return (look(ir), None) };
        let (seen, used) = patterns.with_definitions(ir, look);
        let clauses: Vec<String> =
            used.iter().map(|(op, title)| format!("`{op}` means what `{title}` makes of it")).collect();
        (seen, (!clauses.is_empty()).then(|| clauses.join(", and ")))
    }

    pub fn for_bytecode(self) -> Document {
        Document { is_bytecode: true, ..self }
    }

    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// Leaves the document empty.
    pub fn take_text(&mut self) -> String {
        let empty = Document::new(self.input, &self.source.name, String::new()).with_files(&self.files);
        std::mem::replace(self, empty).source.text
    }

    /// Where each program stands, and a remark if the text has more than them. An empty `marker` cuts nothing.
    pub fn parts(&self, marker: &str) -> (Vec<Range<usize>>, Option<Diagnostic>) {
        let blocks = mlir_blocks(self.text());
        let remark = remark_on(self.text(), &blocks).map(|remark| self.describe_alone(&remark));
        (part_ranges(self.text(), &blocks, marker), remark)
    }

    /// Loads the program, and keeps only errors.
    pub fn load(&self) -> Result<Ir, Vec<Diagnostic>> {
        let mut said = Vec::new();
        self.load_first(&mut said).ok_or_else(|| said.into_iter().filter(|it| it.severity == Severity::Error).collect())
    }

    /// Loads the whole text or, of Markdown, the first MLIR block.
    pub fn load_first(&self, said: &mut Vec<Diagnostic>) -> Option<Ir> {
        let (parts, remark) = self.parts("");
        let loaded = self.load_part(parts[0].clone(), said);
        said.extend(remark.map(|remark| match parts.len() {
            1 => remark,
            count => {
                let message = format!("this is Markdown with {count} MLIR blocks, and this first one is shown");
                let help = Some("each block is a part, which you can choose".to_owned());
                Diagnostic { severity: Severity::Warning, message, help, ..remark }
            }
        }));
        loaded
    }

    /// Parses and verifies a stretch of the text. Errors, warnings and remarks go to `said`.
    pub fn load_part(&self, part: Range<usize>, said: &mut Vec<Diagnostic>) -> Option<Ir> {
        if self.text().len() > limits::INPUT {
            let too_large = error!("the input is larger than {} MiB, which is the limit", limits::INPUT >> 20);
            said.push(self.describe_alone(&too_large));
            return None;
        }
        let mut warnings = Vec::new();
        let (ir, parsed) = parse_part(self.files.registry(), &self.source, part.clone(), &mut warnings);
        let errors = match parsed {
            Ok(()) => self.lost_character(part).map_or_else(|| verify(&ir), |error| vec![error]),
            Err(error) if self.text()[part].contains('\0') => {
                vec![error.help(msg!(
                    "the text has NUL bytes, as UTF-32 has and UTF-16 without a byte-order mark; save it as UTF-8"
                ))]
            }
            Err(error) => vec![error],
        };
        said.extend(errors.iter().chain(&warnings).map(|diagnostic| self.describe(&ir, diagnostic)));
        errors.is_empty().then_some(ir)
    }

    /// The error for a U+FFFD that would become part of the program, as in a string, in place of the bytes of the file.
    fn lost_character(&self, part: Range<usize>) -> Option<ir::Diagnostic> {
        const LOST: &str = "\u{FFFD}";
        let text = &self.text()[..part.end];
        memchr::memmem::find(&text.as_bytes()[part.start..], LOST.as_bytes())?;
        let start =
            tokens_from(text, part.start).find_map(|token| Some(token.start + token.text.find(LOST)? as u32))?;
        let error = error!("the bytes here are no character in the file's encoding")
            .at(Span { start, end: start + LOST.len() as u32 });
        Some(error.help(msg!("save the file as UTF-8, or write each byte of a string as an escape such as `\\E9`")))
    }

    pub fn print_options(&self, view: ViewSettings) -> PrintOptions<'_> {
        PrintOptions {
            generic: view.generic,
            debug_info: view.locations.then_some(&self.source),
            local_scope: false,
            most_elements: None,
            excerpt: None,
            naming: if view.mlir_names { Naming::Mlir } else { Naming::Kept },
        }
    }

    pub fn describe(&self, ir: &Ir, diagnostic: &ir::Diagnostic) -> Diagnostic {
        let spell = |message| Printer::new(ir).plain_text(message);
        let locate = |message, span: Option<Span>| match span {
            Some(span) if self.is_bytecode => {
                Related { message: format!("{} (at byte {})", spell(message), span.start), place: None }
            }
            _ => Related { message: spell(message), place: span.map(|span| self.place(span)) },
        };
        let Related { message, place } = locate(&diagnostic.message, diagnostic.span);
        Diagnostic {
            severity: diagnostic.severity.into(),
            message,
            place,
            related: diagnostic.notes.iter().map(|(at, note)| locate(note, Some(*at))).collect(),
            help: diagnostic.help.as_ref().map(spell),
        }
    }

    /// For a diagnostic that mentions nothing of a program.
    pub fn describe_alone(&self, diagnostic: &ir::Diagnostic) -> Diagnostic {
        self.describe(&Ir::new(self.files.registry()), diagnostic)
    }

    pub fn place(&self, span: Span) -> Place {
        if let Some(place) = self.files.place(span) {
            return place;
        }
        let start = self.text().floor_char_boundary(span.start as usize) as u32;
        let token = Some(token_at(self.text(), start as usize).span()).filter(|token| token.start == start);
        let end = if span.end > start { span.end } else { token.map_or(start, |token| token.end) };
        let (line, column) = self.source.line_and_column(start);
        Place {
            input: self.input,
            file: None,
            line,
            column,
            from: self.utf16_offset(start),
            to: self.utf16_offset(end),
        }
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
