//! Checks each step of a log on its own, and names the first that changes behaviour.

use rustc_hash::FxHashMap;

use crate::check::{Arguments, Assessment, Difference, Verdict, check_pair, fault_in};
use crate::document::{Document, Input};
use crate::dump::{Evidence, Excerpt, Replay};

const NO_START: &str = "the log does not show what the pass found; to see that, dump with `--mlir-print-ir-before-all`";
const NO_RESULT: &str = "the log does not show what the pass left; to see that, dump with `--mlir-print-ir-after-all`";

/// The verdicts on the steps of one log, kept for as long as the user's arguments stay the same.
#[derive(Default)]
pub struct LogCheck {
    arguments: Arguments,
    verdicts: FxHashMap<usize, Option<Verdict>>,
    /// What is said beside the verdicts that are `Same`.
    notes: FxHashMap<usize, Vec<String>>,
    /// `Ok` once the arguments have fitted a step, and until then what was wrong with them in the last one.
    fit: Option<Result<(), String>>,
}

/// The step of a log that is worth reporting, as two programs that stand alone.
pub struct Suspect {
    /// The name of the pass, unless the log may leave it out.
    pub pass: Option<String>,
    /// What the pass was given, with the globals and callees that it needs.
    pub before: String,
    /// What it made of that.
    pub after: String,
}

impl LogCheck {
    /// The verdict on one step, or `None` if it changes nothing.
    pub fn step(&mut self, replay: &Replay, step: usize, arguments: &Arguments) -> Option<Verdict> {
        if *arguments != self.arguments {
            *self = LogCheck { arguments: arguments.clone(), ..LogCheck::default() };
        }
        if let Some(known) = self.verdicts.get(&step) {
            return known.clone();
        }
        let judged = match replay.evidence(step) {
            Evidence::NoChange => None,
            Evidence::Change(excerpt) => Some(self.judge(step, &excerpt)),
            Evidence::Failure(_) => Some(Err("the pass failed".to_owned())),
            Evidence::NoStart => Some(Err(NO_START.to_owned())),
            Evidence::NoResult => Some(Err(NO_RESULT.to_owned())),
        };
        let verdict = judged.map(|judged| match judged {
            Ok(Verdict::Different(found)) => {
                let (pass, step) = (replay.culprit(step).map(|pass| pass as u32), Some(step as u32 + 1));
                Verdict::Different(Difference { after: without_lines(&found.after), pass, step, ..found })
            }
            Ok(Verdict::Unknown { reason }) | Err(reason) => Verdict::Unknown { reason: without_lines(&reason) },
            Ok(same) => same,
        });
        self.verdicts.entry(step).or_insert(verdict).clone()
    }

    /// The first difference. Failing that, the log is `Same` only if every step is.
    pub fn all(&mut self, replay: &Replay, arguments: &Arguments) -> Assessment {
        let (count, mut total, mut doubts) = (replay.headings().count(), 0u32, Vec::new());
        let mut all_notes = Vec::new();
        for step in 0..count {
            match self.step(replay, step, arguments) {
                Some(Verdict::Same { inputs }) => {
                    let notes = self.notes.get(&step).into_iter().flatten();
                    total = total.saturating_add(inputs);
                    all_notes.extend(notes.map(|note| format!("at step {}, {note}", step + 1)));
                }
                Some(Verdict::Unknown { reason }) => doubts.push((step, reason)),
                Some(different) => return different.into(),
                None => {}
            }
        }
        let reason = match (doubts.first(), &self.fit) {
            (_, Some(Err(fault))) => format!("the arguments fit no step: {fault}"),
            (Some((step, reason)), _) => {
                let lead =
                    format!("{} of {count} steps cannot be judged, and no other shows a difference", doubts.len());
                format!("{lead}; at step {}, `{}`, {reason}", step + 1, replay.title(*step))
            }
            (None, _) => return Assessment { verdict: Verdict::Same { inputs: total }, notes: all_notes },
        };
        Assessment { verdict: Verdict::Unknown { reason }, notes: all_notes }
    }

    fn judge(&mut self, step: usize, excerpt: &Excerpt) -> Result<Verdict, String> {
        let documents = excerpt.texts.clone().map(|text| Document::new(Input::Source, "", text));
        let load = |side: usize, when: &str| {
            documents[side].load().map_err(|errors| {
                let cause = errors.first().map_or("", |error| &error.message);
                match excerpt.missing.as_ref().filter(|name| cause.contains(name.as_str())) {
                    Some(name) => {
                        format!("no dump shows `@{name}`; to see it, dump with `--mlir-print-ir-module-scope`")
                    }
                    None => format!("the dump {when} the pass cannot be read: {cause}"),
                }
            })
        };
        let (before, after) = (load(0, "before")?, load(1, "after")?);
        let fault = fault_in(&before, &self.arguments);
        let arguments = if fault.is_none() { self.arguments.clone() } else { self.arguments.without_call() };
        if self.fit != Some(Ok(())) {
            self.fit = Some(fault.map_or(Ok(()), Err));
        }
        let sides = [(&before, &documents[0]), (&after, &documents[1])];
        let Assessment { verdict, notes } = check_pair(sides, excerpt.function.as_deref(), &arguments);
        self.notes.insert(step, notes);
        match (verdict, &excerpt.unseen) {
            (Verdict::Different(found), _) if excerpt.is_doubtful => Err(format!(
                "`@{}` differs between two dumps that may be of different programs, or of two ops with one name; \
                 to tell which, dump with both `--mlir-print-ir-before-all` and `--mlir-print-ir-after-all`",
                found.function
            )),
            (Verdict::Same { .. }, Some(name)) => Err(format!("no earlier dump shows `@{name}`, so {NO_START}")),
            (verdict, _) => Ok(verdict),
        }
    }
}

/// The step that `verdict` blames, or else the first whose pass failed.
pub fn suspect(replay: &Replay, verdict: Option<&Verdict>) -> Option<Suspect> {
    let blamed = if let Some(Verdict::Different(found)) = verdict { found.step } else { None };
    let failed = || {
        let mut steps = replay.passes.iter().filter(|pass| pass.failed).flat_map(|pass| pass.steps());
        steps.find(|&step| matches!(replay.evidence(step), Evidence::Failure(Some(_))))
    };
    let step =
        blamed.and_then(|number| (number as usize).checked_sub(1)).filter(|&step| step < replay.headings().count());
    let step = step.or_else(failed)?;
    let (Evidence::Change(excerpt) | Evidence::Failure(Some(excerpt))) = replay.evidence(step) else { return None };
    let [before, after] = excerpt.texts;
    Some(Suspect { pass: replay.culprit(step).map(|pass| replay.passes[pass].name.clone()), before, after })
}

/// `sentence` without each ` (line 3)`. Those count the lines of an excerpt, which the user does not see.
fn without_lines(sentence: &str) -> String {
    let mut pieces = sentence.split(" (line ");
    let first = pieces.next().unwrap_or_default().to_owned();
    pieces.fold(first, |text, piece| text + piece.split_once(')').map_or(piece, |(_, rest)| rest))
}
