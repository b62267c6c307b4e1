//! Two programs, before and after a rewrite, shown as a run with one step.

use std::ops::Range;
use std::rc::Rc;

use crate::check::{Arguments, Assessment, Effort, Proof, check_pair, prove_pair};
use crate::diff::{Comparable, Comparison, Sheet};
use crate::document::{Diagnostic, Document, Files, Input, ViewSettings, first_program};
use crate::dump::compare_texts;
use crate::ir::Ir;
use crate::pipeline::{Fragment, Outcome, PassRun, Request, Side};
use crate::syntax::{PrintOptions, check_length, print};

/// The lines that head the two programs, where one text holds both.
const HEADINGS: [&str; 2] = ["// ===== before =====", "// ===== after ====="];
const PASS: &str = "before and after";
const TITLE: &str = "Compare the two programs";
const SUMMARY: &str = "The programs have no ids in common, so which op became which is inferred.";

pub struct Pair {
    sides: [(Ir, Document); 2],
    is_unchanged: bool,
}

impl Request {
    /// Whether the source is read as two programs to compare: no pass is asked for, and the source has a line
    /// `// ===== before =====` and, after it, a line `// ===== after =====`.
    pub fn is_pair(&self) -> bool {
        self.pipeline.trim().is_empty() && is_pair(&self.source)
    }
}

/// Whether `text` has the headings of two programs.
pub fn is_pair(text: &str) -> bool {
    split_pair(text).is_some()
}

/// One text that holds both programs. A comment of theirs that looks like a heading is indented, so that it is none.
pub fn join_pair(before: &str, after: &str) -> String {
    let mut text = String::new();
    for (heading, program) in HEADINGS.into_iter().zip([before, after]) {
        text.extend([if text.is_empty() { "" } else { "\n" }, heading, "\n"]);
        for line in program.trim_start_matches('\n').trim_end().lines() {
            text.extend([if HEADINGS.contains(&line.trim_end()) { " " } else { "" }, line, "\n"]);
        }
    }
    text
}

/// Where the two programs stand. What precedes the first heading counts as part of the first, so that none of it is lost.
fn split_pair(text: &str) -> Option<[Range<usize>; 2]> {
    let find = |heading: &str, from: usize| {
        let is_alone = |&at: &usize| {
            let rest = text[at + heading.len()..].split(['\n', '\r']).next().unwrap_or_default();
            (at == 0 || text[..at].ends_with(['\n', '\r', '\u{FEFF}'])) && rest.trim().is_empty()
        };
        memchr::memmem::find_iter(&text.as_bytes()[from..], heading).map(|at| from + at).find(is_alone)
    };
    let middle = find(HEADINGS[1], find(HEADINGS[0], 0)?)?;
    let Range { start, end } = first_program(text);
    (start..end).contains(&middle).then_some([start..middle, middle..end])
}

impl Pair {
    /// Reads the source of a request that [is a pair](Request::is_pair).
    pub fn read(name: &str, text: &str, files: &Files) -> (Outcome, Option<Pair>) {
        let (parts, mut said) = (split_pair(text).unwrap_or_default(), files.diagnostics().to_vec());
        let sides = parts.map(|part| {
            let document = Document::new(Input::Source, name, text.to_owned()).with_files(files);
            Some((document.load_part(part, &mut said)?, document))
        });
        Pair::new(sides.map(|side| side.filter(|_| !files.has_errors())), said)
    }

    /// Reads two texts. The places of diagnostics are in the text that they are about.
    pub fn of_texts(texts: [&str; 2], files: &Files) -> (Outcome, Option<Pair>) {
        let mut said = files.diagnostics().to_vec();
        let sides = texts.map(|text| {
            let document = Document::new(Input::Source, "input.mlir", text.to_owned()).with_files(files);
            Some((document.load_first(&mut said)?, document))
        });
        Pair::new(sides.map(|side| side.filter(|_| !files.has_errors())), said)
    }

    fn new(sides: [Option<(Ir, Document)>; 2], diagnostics: Vec<Diagnostic>) -> (Outcome, Option<Pair>) {
        let [Some(before), Some(after)] = sides else { return (Outcome::refused(diagnostics), None) };
        let pair = Pair { sides: [before, after], is_unchanged: false };
        let texts = pair.texts(ViewSettings::default().with_mlir_names(true));
        if let Some(error) = texts.iter().find_map(|text| check_length(text).err()) {
            return (Outcome::refused(vec![pair.sides[0].1.describe_alone(&error)]), None);
        }
        let changed = texts[0] != texts[1];
        let (name, options, summary) = (PASS.to_owned(), String::new(), SUMMARY.to_owned());
        let pass = PassRun { name, options, summary, first_step: 1, step_count: 1, changed, failed: false };
        let outcome = Outcome::new(&[pass], changed.then_some(0), &texts[1], diagnostics);
        (outcome, Some(Pair { is_unchanged: !changed, ..pair }))
    }

    pub fn heading(&self) -> (&str, Option<&str>, bool) {
        (TITLE, None, self.is_unchanged)
    }

    pub fn reason(&self) -> Vec<Fragment> {
        let reason = if self.is_unchanged { "The programs differ in names and layout at most." } else { SUMMARY };
        vec![Fragment::Text(reason.to_owned())]
    }

    /// The first program.
    pub fn source(&self) -> &Ir {
        &self.sides[0].0
    }

    /// Aliases are written out, since the two programs would number them differently.
    pub fn text(&self, side: Side, view: ViewSettings) -> String {
        let (ir, document) = &self.sides[side.of(&(0..1))];
        print(ir, ir.root(), PrintOptions { local_scope: true, ..document.print_options(view) })
    }

    pub fn check(&self, arguments: &Arguments) -> Assessment {
        check_pair(self.sides.each_ref().map(|(ir, document)| (ir, document)), None, arguments)
    }

    pub fn prove(&self, effort: Effort) -> Proof {
        prove_pair(self.sides.each_ref().map(|(ir, document)| (ir, document)), effort)
    }

    fn texts(&self, view: ViewSettings) -> [String; 2] {
        [Side::Before, Side::After].map(|side| self.text(side, view))
    }
}

impl Comparable for Pair {
    fn compare(&mut self, _: Range<usize>, view: ViewSettings, _: Vec<(usize, Rc<Sheet>)>) -> Comparison {
        self.compare_locally(0, view)
    }

    fn compare_locally(&mut self, _: usize, view: ViewSettings) -> Comparison {
        let [before, after] = self.texts(view);
        compare_texts(before, after)
    }

    fn is_large(&self) -> bool {
        false
    }
}
