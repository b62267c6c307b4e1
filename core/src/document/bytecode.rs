//! Programs that come as bytecode. They have no text for a diagnostic to point into, so it names the byte.

use super::{Diagnostic, Document, Files, Input, ViewSettings};
use crate::bytecode;
use crate::ir::{Attr, Ir};
use crate::syntax::{check_length, print};
use crate::verify::{is_printable, verify};

impl Document {
    /// Reads and verifies `file`, which this document stands for. Errors, warnings and remarks go to `said`.
    pub fn load_bytecode(&self, file: &[u8], said: &mut Vec<Diagnostic>) -> Option<Ir> {
        let mut warnings = Vec::new();
        let (ir, outcome) = bytecode::read(self.files.registry(), file, &mut warnings);
        let errors = outcome.map_or_else(|error| vec![error], |()| verify(&ir));
        said.extend(errors.iter().chain(&warnings).map(|diagnostic| self.describe(&ir, diagnostic)));
        errors.is_empty().then_some(ir)
    }

    /// The bytecode of a program that came from this document. A step may leave one that is not valid, and has none.
    pub fn bytecode_of(&self, ir: &Ir) -> Result<Vec<u8>, String> {
        let file = verify(ir).into_iter().next().map_or_else(|| bytecode::write(ir, &self.source), Err);
        file.map_err(|error| self.describe(ir, &error).sentence())
    }
}

pub fn text_to_bytecode(text: String) -> Result<Vec<u8>, String> {
    let document = Document::new(Input::Source, "input.mlir", text);
    document.bytecode_of(
        &document.load().map_err(|errors| errors.into_iter().take(1).map(Diagnostic::sentence).collect::<String>())?,
    )
}

/// The text of a bytecode file, with its locations if it has any. The error says what is wrong, and at which byte.
///
/// The program is not refused for failing to verify, since its text is the best place to be told why.
pub fn bytecode_to_text(file: &[u8], files: &Files) -> Result<String, String> {
    let document = Document::new(Input::Source, "", String::new()).with_files(files).for_bytecode();
    let (ir, outcome) = bytecode::read(files.registry(), file, &mut Vec::new());
    let sentence = |error| document.describe(&ir, &error).sentence();
    outcome.map_err(sentence)?;
    let has_locations = ir.walk(ir.root()).into_iter().any(|op| ir.loc(op).attr != Some(Attr::UNKNOWN_LOC));
    let view = ViewSettings::default().with_mlir_names(true).with_locations(has_locations);
    let text = print(&ir, ir.root(), document.print_options(view.with_generic(!is_printable(&ir))));
    check_length(&text).map(|()| text).map_err(sentence)
}
