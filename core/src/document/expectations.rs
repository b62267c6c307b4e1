//! `// expected-error @+1 {{text}}` comments, and holding diagnostics against them.

use std::collections::BTreeMap;
use std::ops::Range;

use regex_lite::Regex;

use super::{Diagnostic, Document, Place, Related, Severity};
use crate::ir::{Result, Span, bail, error};

const PREFIX: &str = "expected-";
const NOTE: &str = "note";
const KINDS: [&str; 4] = ["error", "warning", "remark", NOTE];

/// What the comments in `part` ask for but did not happen, and what happened but no comment asks for.
/// Notes need not be asked for, since ours are not MLIR's. Nor need the diagnostics that `is_optional` picks by their position.
pub fn unmet_expectations(
    document: &Document,
    part: Range<usize>,
    diagnostics: Vec<Diagnostic>,
    is_optional: &dyn Fn(usize, &Diagnostic) -> bool,
) -> Vec<Diagnostic> {
    let mut expected = match read_expectations(document, part) {
        Ok(expected) => expected,
        Err(error) => return vec![document.describe_alone(&error)],
    };
    let mut mismatches = Vec::new();
    for (position, diagnostic) in diagnostics.into_iter().enumerate() {
        for Related { message, place } in &diagnostic.related {
            expected.meet(NOTE, message, *place);
        }
        let kind = diagnostic.severity.name();
        let help = diagnostic.help.as_ref().map_or(String::new(), |help| format!("; {help}"));
        let is_optional = is_optional(position, &diagnostic);
        if !expected.meet(kind, &format!("{}{help}", diagnostic.message), diagnostic.place) && !is_optional {
            let message = format!("unexpected {kind}: {}", diagnostic.message);
            mismatches.push(Diagnostic { severity: Severity::Error, message, ..diagnostic });
        }
    }
    for Expectation { kind, text, span, .. } in expected.0.into_values().flatten().filter(|wanted| !wanted.is_met) {
        mismatches.push(document.describe_alone(&error!("expected {} \"{}\" was not produced", kind, text).at(span)));
    }
    mismatches
}

/// The expectations, by the line that they are about; `None` is for diagnostics without a place.
#[derive(Default)]
struct Expectations<'a>(BTreeMap<Option<i64>, Vec<Expectation<'a>>>);

struct Expectation<'a> {
    kind: &'static str,
    text: &'a str,
    pattern: Option<Regex>,
    span: Span,
    is_met: bool,
}

/// Which line an expectation is about.
enum Designator {
    Offset(i32),
    /// The nearest line in that direction that has no expectation of its own.
    Above,
    Below,
    Nowhere,
}

impl Expectations<'_> {
    fn meet(&mut self, kind: &str, message: &str, place: Option<Place>) -> bool {
        let on_line = self.0.get_mut(&place.map(|place| place.line.into())).into_iter().flatten();
        let fitting = on_line.filter(|wanted| {
            wanted.kind == kind
                && wanted.pattern.as_ref().map_or(message.contains(wanted.text), |pattern| pattern.is_match(message))
        });
        fitting.min_by_key(|wanted| wanted.is_met).map(|wanted| wanted.is_met = true).is_some()
    }
}

fn read_expectations(document: &Document, part: Range<usize>) -> Result<Expectations<'_>> {
    let first_line = i64::from(document.source.line_and_column(part.start as u32).0);
    let (mut expected, mut waiting) = (Expectations::default(), Vec::new());
    let (mut start, mut last_plain_line) = (part.start, first_line - 1);
    for (line, number) in document.text()[part].split_inclusive('\n').zip(first_line..) {
        let mut add = |line, expectation| expected.0.entry(line).or_default().push(expectation);
        match read_expectation(line, start)? {
            Some((Designator::Offset(lines), expectation)) => add(Some(number + i64::from(lines)), expectation),
            Some((Designator::Above, expectation)) => add(Some(last_plain_line), expectation),
            Some((Designator::Below, expectation)) => waiting.push(expectation),
            Some((Designator::Nowhere, expectation)) => add(None, expectation),
            None => {
                waiting.drain(..).for_each(|expectation| add(Some(number), expectation));
                last_plain_line = number;
            }
        }
        start += line.len();
    }
    expected.0.entry(Some(i64::MAX)).or_default().append(&mut waiting);
    Ok(expected)
}

fn read_expectation(line: &str, line_start: usize) -> Result<Option<(Designator, Expectation<'_>)>> {
    let found = line.match_indices(PREFIX).find_map(|(at, _)| {
        KINDS.into_iter().find_map(|kind| Some((at, kind, line[at + PREFIX.len()..].strip_prefix(kind)?)))
    });
    let Some((at, kind, rest)) = found else { return Ok(None) };
    let Some((head, rest)) = rest.split_once("{{") else { return Ok(None) };
    let span = Span { start: (line_start + at) as u32, end: (line_start + line.trim_end().len()) as u32 };
    let Some(text) = rest.trim_end().strip_suffix("}}") else {
        return Err(error!("an expectation must end its line with two closing braces").at(span));
    };
    let (is_pattern, head) = head.strip_prefix("-re").map_or((false, head), |head| (true, head));
    let designator = read_designator(head.trim()).map_err(|error| error.at(span))?;
    let pattern = is_pattern.then(|| compile(text)).transpose().map_err(|error| error.at(span))?;
    Ok(Some((designator, Expectation { kind, text, pattern, span, is_met: false })))
}

fn read_designator(text: &str) -> Result<Designator> {
    Ok(match text {
        "" => Designator::Offset(0),
        "@above" => Designator::Above,
        "@below" => Designator::Below,
        "@unknown" => Designator::Nowhere,
        _ => match text.strip_prefix('@').filter(|lines| lines.starts_with(['+', '-'])).map(str::parse) {
            Some(Ok(lines)) => Designator::Offset(lines),
            _ => bail!("expected `@+N`, `@-N`, `@above`, `@below` or `@unknown`, but found `{}`", text),
        },
    })
}

/// In an `-re` expectation, what stands between double braces is a regular expression and the rest is literal.
fn compile(mut text: &str) -> Result<Regex> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let Some((expression, rest)) = rest.split_once("}}") else { bail!("a regular expression is not closed") };
        pattern += &format!("{}(?:{expression})", regex_lite::escape(literal));
        text = rest;
    }
    pattern += &regex_lite::escape(text);
    Regex::new(&pattern).map_err(|cause| error!("invalid regular expression: {}", cause.to_string()))
}
