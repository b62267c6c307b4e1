//! Finding the step that each note of a lesson is on.
//!
//! A title and an occurrence name a step only in one run: an edit that adds or removes a step of that title shifts the
//! rest. So a note also remembers its step's function and the first line that the step changed, and follows those.

use backview::playground::link::Note;
use backview::playground::{Fragment, Session, Step, ViewSettings};
use serde::{Deserialize, Serialize};

/// A note is looked for this many occurrences of its title to either side of where it was.
const REACH: u32 = 100;

/// A note keeps this many characters of a line, so that links stay short.
const LINE_LENGTH: usize = 80;

/// The step that a note is on in one run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Placement {
    /// The step's number.
    pub step: u32,
    occurrence: u32,
    function: String,
    line: String,
}

/// How well a step fits what a note remembers, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    /// The line was edited, but still starts with the same value.
    EditedLine,
    /// The line is the same, in a function that was renamed.
    RenamedFunction,
}

impl Placement {
    /// Makes `note` remember this step.
    pub(crate) fn tie(&self, note: &mut Note) {
        (note.occurrence, note.function, note.line) = (self.occurrence, self.function.clone(), self.line.clone());
    }
}

/// Where each note is, or `None` for one whose step the run does not take. No two are on one step.
pub fn place(session: &mut Session, notes: &[Note]) -> Vec<Option<Placement>> {
    let mut placements: Vec<Option<Placement>> = vec![None; notes.len()];
    let candidates: Vec<_> = notes.iter().map(|note| candidates(session, note)).collect();
    // Every note gets the choice of the steps that fit it well before any takes one that fits it less.
    for fit in [Fit::Exact, Fit::EditedLine, Fit::RenamedFunction] {
        for (index, candidates) in candidates.iter().enumerate() {
            let is_free = |step| placements.iter().flatten().all(|placement| placement.step != step);
            let found = candidates.iter().find(|(other, placement)| *other == fit && is_free(placement.step));
            if placements[index].is_none() {
                placements[index] = found.map(|(_, placement)| placement.clone());
            }
        }
    }
    placements
}

/// The steps that fit a note, the nearest first. A note that remembers no line is where its occurrence says.
fn candidates(session: &mut Session, note: &Note) -> Vec<(Fit, Placement)> {
    let reach = if note.line.is_empty() { 0 } else { REACH };
    let around = (1..=reach).flat_map(|far| [note.occurrence.checked_sub(far), note.occurrence.checked_add(far)]);
    let occurrences = std::iter::once(note.occurrence).chain(around.flatten());
    let numbers = occurrences.filter_map(|occurrence| session.find_step(&note.title, occurrence));
    let steps: Vec<Step> = numbers.filter_map(|number| session.step(number)).collect();

    let is_in_function = |step: &Step| step.function.as_deref().unwrap_or_default() == note.function;
    let is_renamed = !note.line.is_empty()
        && !steps.iter().any(is_in_function)
        && !session.signatures().iter().any(|signature| signature.function == note.function);
    let mut found = Vec::new();
    for step in steps.into_iter().filter(|step| note.line.is_empty() || is_renamed || is_in_function(step)) {
        let line = first_line(session, &step);
        let is_same_value = first_value(&line).is_some_and(|value| first_value(&note.line) == Some(value));
        let fit = match (line == note.line || note.line.is_empty(), is_renamed) {
            (true, false) => Fit::Exact,
            (false, false) if is_same_value => Fit::EditedLine,
            (true, true) => Fit::RenamedFunction,
            _ => continue,
        };
        let function = step.function.unwrap_or_default();
        found.push((fit, Placement { step: step.number, occurrence: step.occurrence, function, line }));
    }
    found
}

/// The first line that a step removed or changed, or else added. For a step that changed nothing, it is the IR that its
/// reason mentions.
fn first_line(session: &mut Session, step: &Step) -> String {
    let diff = session.diff(step.number, ViewSettings::default());
    let signed = |sign| diff.lines().find_map(|line| line.strip_prefix(sign));
    let line = match signed('-').or_else(|| signed('+')) {
        Some(line) => line.split("  // ").find(|text| !text.trim().is_empty()).unwrap_or(line).trim().to_owned(),
        None => step.reason.iter().filter_map(mention).fold("of".to_owned(), |line, text| line + " " + text),
    };
    // The function's own name is left out, so that the line outlasts a renaming.
    let line = line.replace(&format!("@{}", step.function.as_deref().unwrap_or_default()), "@");
    line.chars().take(LINE_LENGTH).collect()
}

fn mention(fragment: &Fragment) -> Option<&str> {
    if let Fragment::Value { name, .. } = fragment { Some(name) } else { None }
}

fn first_value(line: &str) -> Option<&str> {
    line.split('%').nth(1)?.split([' ', ',', ':', '[', ']', '(', ')']).next()
}
