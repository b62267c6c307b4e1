//! The pass invocations of a log, played into one module, with a step for each.

use std::ops::Range;
use std::rc::Rc;

use super::attribution::{Cause, Placed, passes_of};
use super::excerpt::{Excerpt, Library, Moment, narrow};
use super::invocations::invocations_of;
use super::log::Dump;
use super::matching::infer_sheets;
use super::module::Module;
use super::scan::is_same_program;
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
    library: Library,
}

struct DumpStep {
    title: String,
    key: Rc<str>,
    /// The function that the header names, where the dump shows its whole module.
    function: Option<Rc<str>>,
    finding: Finding,
    cause: Cause,
    is_doubtful: bool,
    program: usize,
    failed: bool,
    line: u32,
    said: Vec<String>,
    /// The module's positions before and after.
    positions: Range<usize>,
    /// What the pass replaced, and by what. Both are empty unless the log shows a change or a failure.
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

/// What a log shows of one step.
pub enum Evidence {
    NoChange,
    Change(Excerpt),
    /// The pass failed, on the first program of the excerpt if the log shows that.
    Failure(Option<Excerpt>),
    NoStart,
    NoResult,
}

impl Replay {
    pub(super) fn new(dumps: Vec<Dump>, diagnostics: &[Diagnostic]) -> Replay {
        let roots = Rc::new(Roots::among(dumps.iter().map(|dump| &dump.slabs[..])));
        let passes = passes_of(invocations_of(dumps, diagnostics.len(), &roots), &roots);
        let (module, library) = (Module::new(roots.clone()), Library::default());
        let mut replay = Replay { passes: Vec::new(), steps: Vec::new(), module, library };
        let frame = frame_of(&passes, &roots);
        let mut is_in_pieces = !frame.is_empty();
        replay.module.put(None, &frame);
        for pass in passes {
            // Everything that a pass starts from goes in first, so that choosing the pass shows its changes alone.
            let are_new: Vec<bool> = pass.iter().map(|placed| replay.put_starting_point(placed)).collect();
            let first = replay.steps.len();
            for (placed, is_new) in pass.iter().zip(are_new) {
                let is_first_whole = roots.has(placed.invocation.shown()) && std::mem::take(&mut is_in_pieces);
                replay.play(placed, is_new, is_first_whole, diagnostics);
            }
            let steps = &replay.steps[first..];
            replay.passes.push(PassRun {
                name: pass[0].invocation.header.pass.to_string(),
                options: String::new(),
                summary: SUMMARY.to_owned(),
                first_step: first as u32 + 1,
                step_count: steps.len() as u32,
                changed: steps.iter().any(|step| !step.is_note()),
                failed: steps.iter().any(|step| step.failed),
            });
        }
        replay
    }

    pub fn headings(&self) -> impl Iterator<Item = (&str, Option<&str>, bool)> {
        self.steps.iter().map(|step| {
            let function = step.function.as_deref().or(step.key.split_once(" @").map(|(_, name)| name));
            (step.title.as_str(), function, step.is_note())
        })
    }

    pub fn title(&self, step: usize) -> &str {
        &self.steps[step].title
    }

    pub fn reason(&self, step: usize) -> Vec<Fragment> {
        let step = &self.steps[step];
        let (lead, tail) = match (step.finding, &step.cause) {
            _ if step.failed => ("The pass failed on ", ", and left it like this."),
            (Finding::Unchanged, _) => ("The pass left ", " as it was."),
            (Finding::FirstSight, _) => {
                ("This is the first dump of ", ", so the log does not show what the pass found.")
            }
            (Finding::FirstWhole, _) => {
                ("This is the first dump of all of ", ", so what looks added may have been there.")
            }
            (Finding::NoResult, _) => ("The pass started on ", ", but the log does not show its result."),
            (_, Cause::ItsPass) => ("The pass changed ", ". The matching of lines is inferred."),
            (_, Cause::OrUndumped) => ("The dumps of ", " differ, but the log may leave out passes between them."),
            (_, Cause::Undumped) => {
                ("One pass left ", " otherwise than the next found it, so others ran between them.")
            }
            (_, Cause::BetweenNested) => ("The pass changed ", " between two passes of its nested pipeline."),
            (_, Cause::InlinerThen(_)) => (
                "The calls in ",
                " changed, which is the inliner's work. No dump parts that from what its nested pass did next.",
            ),
        };
        let is_doubtful = step.is_doubtful && step.finding == Finding::Changed;
        let doubt =
            if is_doubtful { " The two dumps may be of different programs, or of two ops with one name." } else { "" };
        let tail = format!("{tail}{doubt} See line {} of the log.", step.line);
        let mut reason = vec![Fragment::Text(lead.into()), Fragment::Code(step.key.to_string()), Fragment::Text(tail)];
        reason.extend(
            step.said.iter().flat_map(|said| [Fragment::Text(" It said: ".into()), Fragment::Code(said.clone())]),
        );
        reason
    }

    pub fn text(&mut self, steps: Range<usize>, side: Side) -> String {
        join(self.slabs(steps, side))
    }

    pub fn evidence(&self, index: usize) -> Evidence {
        let step = &self.steps[index];
        let excerpt = || {
            let excerpt = if step.finding == Finding::FirstWhole || step.sides[1][0].kind == SlabKind::Leaf {
                self.library.complete(&step.sides, Moment { program: step.program, time: 2 * index })
            } else {
                narrow(&step.sides, step.function.as_deref())
            };
            Excerpt { is_doubtful: excerpt.is_doubtful || step.is_doubtful, ..excerpt }
        };
        match step.finding {
            _ if step.failed => Evidence::Failure((!step.sides[0].is_empty()).then(excerpt)),
            Finding::Unchanged => Evidence::NoChange,
            Finding::Changed | Finding::FirstWhole => Evidence::Change(excerpt()),
            Finding::FirstSight => Evidence::NoStart,
            Finding::NoResult => Evidence::NoResult,
        }
    }

    /// The index of the pass that made the changes of a step, unless they may be those of a pass that is not in the log.
    pub fn culprit(&self, step: usize) -> Option<usize> {
        let is_known = !matches!(self.steps[step].cause, Cause::OrUndumped | Cause::Undumped);
        is_known.then(|| self.passes.partition_point(|pass| pass.steps().end <= step))
    }

    pub(super) fn sides(&self, step: usize) -> &[Vec<Slab>; 2] {
        &self.steps[step].sides
    }

    pub(super) fn slabs(&mut self, steps: Range<usize>, side: Side) -> &[Slab] {
        let steps = &self.steps[steps];
        let ends = steps.first().zip(steps.last()).map(|(first, last)| first.positions.start..last.positions.end);
        self.module.seek(side.of(&ends.unwrap_or_default()));
        &self.module.slabs
    }

    /// Returns whether the log has not shown what the invocation started from.
    fn put_starting_point(&mut self, Placed { invocation, slot, is_fresh, .. }: &Placed) -> bool {
        let found = self.module.find(invocation.shown(), *slot);
        let is_new = (found.is_none() || *is_fresh) && invocation.before.is_none();
        if is_new || invocation.before.is_some() {
            self.module.put(found, invocation.shown());
        }
        is_new
    }

    fn play(&mut self, placed: &Placed, is_new: bool, is_first_whole: bool, diagnostics: &[Diagnostic]) {
        let Placed { ref invocation, slot, program, ref cause, .. } = *placed;
        let (found, start) = (self.module.find(invocation.shown(), slot), self.module.position());
        let before = found.clone().map_or(Vec::new(), |range| self.module.slabs[range].to_vec());
        let finding = match &invocation.after {
            None => Finding::NoResult,
            Some(_) if is_new || before.is_empty() => Finding::FirstSight,
            Some(after) if is_same_program(&before, after) => Finding::Unchanged,
            Some(_) if is_first_whole && invocation.before.is_none() => Finding::FirstWhole,
            Some(_) => Finding::Changed,
        };
        for (side, time) in [&invocation.before, &invocation.after].into_iter().zip(2 * self.steps.len()..) {
            self.library.add(side.as_deref().unwrap_or_default(), Moment { program, time });
        }
        let header = &invocation.header;
        let is_change = matches!(finding, Finding::Changed | Finding::FirstWhole);
        let sides = match &invocation.after {
            Some(after) if is_change || header.failed && finding == Finding::Unchanged => {
                self.module.put(found, after);
                [before, after.clone()]
            }
            _ => Default::default(),
        };
        let title = match cause {
            _ if header.failed => format!("{} failed", header.pass),
            Cause::OrUndumped if is_change => format!("{}, or a pass that is not in the log", header.pass),
            Cause::InlinerThen(nested) => format!("{}, with its {nested}", header.pass),
            _ => header.pass.to_string(),
        };
        let function = header.target.as_deref().filter(|_| invocation.shown()[0].kind == SlabKind::Head);
        let said = diagnostics[invocation.diagnostics.clone()].iter().take(MAX_SAID);
        self.steps.push(DumpStep {
            title,
            key: invocation.key().clone(),
            function: function.and_then(|target| Some(target.strip_prefix('@')?.trim_matches('"').into())),
            finding,
            cause: cause.clone(),
            is_doubtful: invocation.is_doubtful,
            program,
            failed: header.failed,
            line: header.line,
            said: said.map(|said| format!("{}: {}", said.severity.name(), said.message)).collect(),
            positions: start..self.module.position(),
            sides,
        });
    }
}

impl DumpStep {
    fn is_note(&self) -> bool {
        self.finding == Finding::Unchanged && !self.failed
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
fn frame_of(passes: &[Vec<Placed>], roots: &Roots) -> Vec<Slab> {
    let mut dumps = passes.iter().flatten().map(|placed| placed.invocation.shown());
    if dumps.next().is_some_and(|first| roots.has(first)) {
        return Vec::new();
    }
    match dumps.find(|dump| roots.has(dump) && dump[0].kind == SlabKind::Head) {
        Some([head, .., tail]) => vec![head.clone(), tail.clone()],
        _ => Vec::new(),
    }
}
