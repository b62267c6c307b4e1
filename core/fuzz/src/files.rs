//! The targets for the files beside a program. The bytes are such a file, a line `// -----`, and a program.

use backview::playground::page::{hover_with, vocabulary_with};
use backview::playground::{Arguments, File, Files, Request, Session, read_text};

use super::inputs::assert_reads_back;
use super::tour::tour;

/// A dialect in TableGen.
pub fn tablegen(data: &[u8]) {
    let Some((file, source)) = split("fuzz.td", data) else { return };
    _ = Files::records_as_json(&file, &|_, _| Ok(None));
    // A format may be ambiguous, so what it prints need not read back.
    run(file, source, "canonicalize,cse,loop-invariant-code-motion,inline,symbol-dce");
}

/// Patterns in PDLL.
pub fn pdll(data: &[u8]) {
    let Some((file, source)) = split("fuzz.pdll", data) else { return };
    if let Some(mut session) = run(file, source, "apply-patterns") {
        assert_reads_back(&mut session);
    }
}

fn split(name: &str, data: &[u8]) -> Option<(File, String)> {
    let text = read_text(data).ok()?;
    let (file, source) = text.split_once("// -----\n").unwrap_or((&text, ""));
    Some((File { name: name.to_owned(), text: file.to_owned() }, source.to_owned()))
}

/// The session, if the file and the program are accepted and there is a program.
fn run(file: File, source: String, pipeline: &str) -> Option<Session> {
    let (length, files) = (file.text.encode_utf16().count() as u32, Files::load(&[file]));
    for said in files.diagnostics() {
        let place = said.place.unwrap_or_else(|| panic!("this has no place: {}", said.message));
        assert!(place.file == Some(0) && place.from <= place.to && place.to <= length, "{said:?}");
    }
    if files.has_errors() || source.is_empty() {
        return None;
    }
    vocabulary_with(&files);
    hover_with(&files, source.clone(), source.rfind('.').unwrap_or(0) as u32);
    let mut session = Session::run_with_files(&Request { source, pipeline: pipeline.to_owned() }, &files);
    tour(&mut session);
    session.check(&Arguments::default());
    session.outcome().ran.then_some(session)
}
