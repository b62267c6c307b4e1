//! The pass invocations of a log, played into one module, with a step for each.

use std::ops::Range;
use std::rc::Rc;

use super::invocations::{Invocation, passes_of};
use super::log::Dump;
use super::matching::infer_sheets;
use super::module::Module;
use super::scan::differ_in_names_alone;
use super::slabs::{Roots, Slab, SlabKind, join};
use crate::diff::{Comparable, Comparison, Remarks, Sheet};
use crate::document::{Diagnostic, ViewSettings};
use crate::pipeline::{Fragment, PassRun, Side};

const SUMMARY: &str = "Read from a log. A dump has no ids, so which op became which is inferred.";
/// How many diagnostics a step's reason quotes. The outcome has the rest.
const MAX_SAID: usize = 3;

pub struct Replay {
    pub passes: Vec<PassRun>,
    steps: Vec<DumpStep>,
    module: Module,
}

struct DumpStep {
    title: String,
    key: Rc<str>,
    finding: Finding,
    failed: bool,
    line: u32,
    said: Vec<String>,
    /// The module's positions before and after.
    positions: Range<usize>,
    /// What the pass replaced, and by what.
    sides: [Vec<Slab>; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Finding {
    Changed,
    Unchanged,
    /// No dump shows the op before this one.
    FirstSight,
    /// Earlier dumps showed only some functions of this module.
    FirstWhole,
    /// No dump shows the op after this one.
    NoResult,
}

impl Replay {
    pub(super) fn new(dumps: Vec<Dump>, diagnostics: &[Diagnostic]) -> Replay {
        let roots = Rc::new(Roots::among(dumps.iter().map(|dump| &dump.slabs[..])));
        let passes = passes_of(dumps, diagnostics.len(), &roots);
        let mut replay = Replay { passes: Vec::new(), steps: Vec::new(), module: Module::new(roots.clone()) };
        let frame = frame_of(&passes, &roots);
        let mut is_in_pieces = !frame.is_empty();
        replay.module.put(None, &frame);
        for invocations in passes {
            // Everything that a pass starts from goes in first, so that choosing the pass shows its changes alone.
            let are_new: Vec<bool> =
                invocations.iter().map(|invocation| replay.put_starting_point(invocation)).collect();
            let first = replay.steps.len();
            for (invocation, is_new) in invocations.iter().zip(are_new) {
                let is_first_whole = roots.has(invocation.shown()) && std::mem::take(&mut is_in_pieces);
                replay.play(invocation, is_new, is_first_whole, diagnostics);
            }
            let steps = &replay.steps[first..];
            replay.passes.push(PassRun {
                name: invocations[0].header.pass.to_string(),
                options: String::new(),
                summary: SUMMARY.to_owned(),
                first_step: first as u32 + 1,
                step_count: steps.len() as u32,
                changed: steps.iter().any(|step| step.finding != Finding::Unchanged),
                failed: steps.iter().any(|step| step.failed),
            });
        }
        replay
    }

    pub fn headings(&self) -> impl Iterator<Item = (&str, Option<&str>, bool)> {
        self.steps.iter().map(|step| {
            (step.title.as_str(), step.key.split_once(" @").map(|(_, name)| name), step.finding == Finding::Unchanged)
        })
    }

    pub fn reason(&self, step: usize) -> Vec<Fragment> {
        let step = &self.steps[step];
        let (lead, tail) = match step.finding {
            _ if step.failed => ("The pass failed on ", ", and left it like this."),
            Finding::Changed => ("The pass changed ", ". The matching of lines is inferred."),
            Finding::Unchanged => ("The pass left ", " as it was."),
            Finding::FirstSight => ("This is the first dump of ", ", so the log does not show what the pass found."),
            Finding::FirstWhole => ("This is the first dump of all of ", ", so what looks added may have been there."),
            Finding::NoResult => ("The pass started on ", ", but the log does not show its result."),
        };
        let tail = format!("{tail} See line {} of the log.", step.line);
        let mut reason = vec![Fragment::Text(lead.into()), Fragment::Code(step.key.to_string()), Fragment::Text(tail)];
        reason.extend(
            step.said.iter().flat_map(|said| [Fragment::Text(" It said: ".into()), Fragment::Code(said.clone())]),
        );
        reason
    }

    pub fn text(&mut self, steps: Range<usize>, side: Side) -> String {
        let steps = &self.steps[steps];
        let ends = steps.first().zip(steps.last()).map(|(first, last)| first.positions.start..last.positions.end);
        self.module.seek(side.of(&ends.unwrap_or_default()));
        join(&self.module.slabs)
    }

    /// Returns whether the log has not shown what `invocation` started from.
    fn put_starting_point(&mut self, invocation: &Invocation) -> bool {
        let found = self.module.find(invocation.shown(), invocation.turn);
        let is_new = found.is_none() && invocation.before.is_none();
        if is_new || invocation.before.is_some() {
            self.module.put(found, invocation.shown());
        }
        is_new
    }

    fn play(&mut self, invocation: &Invocation, is_new: bool, is_first_whole: bool, diagnostics: &[Diagnostic]) {
        let (found, start) = (self.module.find(invocation.shown(), invocation.turn), self.module.position());
        let before = found.clone().map_or(Vec::new(), |range| self.module.slabs[range].to_vec());
        let finding = match &invocation.after {
            None => Finding::NoResult,
            Some(_) if is_new => Finding::FirstSight,
            Some(after) if is_same_program(&before, after) => Finding::Unchanged,
            Some(_) if is_first_whole && invocation.before.is_none() => Finding::FirstWhole,
            Some(_) => Finding::Changed,
        };
        let sides = match &invocation.after {
            Some(after) if matches!(finding, Finding::Changed | Finding::FirstWhole) => {
                self.module.put(found, after);
                [before, after.clone()]
            }
            _ => Default::default(),
        };
        let header = &invocation.header;
        let said = diagnostics[invocation.diagnostics.clone()].iter().take(MAX_SAID);
        self.steps.push(DumpStep {
            title: format!("{}{}", header.pass, if header.failed { " failed" } else { "" }),
            key: invocation.key().clone(),
            finding: if header.failed { Finding::Changed } else { finding },
            failed: header.failed,
            line: header.line,
            said: said.map(|said| format!("{}: {}", said.severity.name(), said.message)).collect(),
            positions: start..self.module.position(),
            sides,
        });
    }
}

impl Comparable for Replay {
    fn compare(&mut self, steps: Range<usize>, _: ViewSettings, _: Vec<(usize, Rc<Sheet>)>) -> Comparison {
        compare_texts(self.text(steps.clone(), Side::Before), self.text(steps, Side::After))
    }

    fn compare_locally(&mut self, step: usize, _: ViewSettings) -> Comparison {
        let [before, after] = &self.steps[step].sides;
        if before == after {
            compare_texts(String::new(), String::new())
        } else {
            compare_texts(join(before), join(after))
        }
    }

    fn is_large(&self) -> bool {
        false
    }
}

/// Compares two printed programs, in which what seems to be the same op counts as the same.
pub fn compare_texts(before: String, after: String) -> Comparison {
    let [before, after] = infer_sheets(before, after).map(Rc::new);
    Comparison::new(before, after, Remarks::default())
}

/// The braces of the module, if dumps of its functions come before any dump of it.
fn frame_of(passes: &[Vec<Invocation>], roots: &Roots) -> Vec<Slab> {
    let mut dumps = passes.iter().flatten().map(Invocation::shown);
    if dumps.next().is_some_and(|first| roots.has(first)) {
        return Vec::new();
    }
    match dumps.find(|dump| roots.has(dump) && dump[0].kind == SlabKind::Head) {
        Some([head, .., tail]) => vec![head.clone(), tail.clone()],
        _ => Vec::new(),
    }
}

fn is_same_program(before: &[Slab], after: &[Slab]) -> bool {
    let is_same_text = before.iter().map(|slab| &slab.text).eq(after.iter().map(|slab| &slab.text));
    is_same_text || before.len() == after.len() && differ_in_names_alone(&join(before), &join(after))
}
