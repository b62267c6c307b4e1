//! The check, for a pipeline or for two texts.

use super::arguments::Call;
use super::{CELLS_SHOWN, explain};
use crate::exec::check::{self, Baseline, Blame};
use crate::exec::{Links, Program, Stop, spell_value};
use crate::ir::Ir;
use crate::playground::document::Document;
use crate::playground::{Arguments, Difference, Input, Selection, Session, Side, Verdict, ViewSettings};
use crate::syntax::Printer;

impl Session {
    /// Runs the source and the final program on the same inputs, and compares.
    pub fn check(&mut self, arguments: &Arguments) -> Verdict {
        if !self.succeeded() {
            return unknown("the pipeline did not run to its end");
        }
        let Some(recording) = self.recording() else {
            let [before, after] =
                [Side::Before, Side::After].map(|side| self.text(Selection::Pipeline, side, ViewSettings::default()));
            return check_texts(&before, &after, arguments);
        };
        let (trail, ir, document) = recording.trail();
        trail.seek(ir, 0);
        let before = Program::compile(ir);
        let call = match arguments.read(ir, &before.outline) {
            Ok(call) => call,
            Err(reason) => return Verdict::Unknown { reason },
        };
        let links = trail.follow(ir, trail.steps.len());
        let found = compare(&before, &Program::compile(ir), &links, call.as_ref());
        let blame = if let check::Verdict::Different(baseline, _) = &found {
            trail.blame(ir, baseline)
        } else {
            Blame::default()
        };
        verdict(found, blame, [(ir, document); 2])
    }
}

/// The same for two programs that no known pipeline connects.
pub fn check_texts(before: &str, after: &str, arguments: &Arguments) -> Verdict {
    let documents = [before, after].map(|text| Document::new(Input::Source, "input.mlir", text.to_owned()));
    let load = |document: &Document, which: &str| {
        let cause =
            |errors: Vec<_>| errors.into_iter().next().map(|error: crate::playground::Diagnostic| error.message);
        document
            .load()
            .map_err(|errors| format!("the {which} program cannot be read: {}", cause(errors).unwrap_or_default()))
    };
    let judge = || {
        let (old, new) = (load(&documents[0], "first")?, load(&documents[1], "second")?);
        let (before, after) = (Program::compile(&old), Program::compile(&new));
        let links = Links::default().then(&before.outline, &after.outline);
        let found = compare(&before, &after, &links, arguments.read(&old, &before.outline)?.as_ref());
        Ok(verdict(found, Blame::default(), [(&old, &documents[0]), (&new, &documents[1])]))
    };
    judge().unwrap_or_else(|reason| Verdict::Unknown { reason })
}

pub(super) fn compare<'p>(
    before: &'p Program,
    after: &Program,
    links: &Links,
    call: Option<&Call>,
) -> check::Verdict<'p> {
    check::check(before, after, links, call.map(|call| (call.function, &call.given[..])))
}

fn unknown(reason: &str) -> Verdict {
    Verdict::Unknown { reason: reason.to_owned() }
}

/// `sides` are where the two programs came from.
fn verdict(found: check::Verdict, blame: Blame, sides: [(&Ir, &Document); 2]) -> Verdict {
    let why = |stop: &Stop, is_after: bool| {
        let (ir, document) = sides[usize::from(is_after)];
        explain(stop, ir, document)
    };
    match found {
        check::Verdict::Same { inputs } => Verdict::Same { inputs },
        check::Verdict::Unknown(doubt) => {
            let cause = doubt.stop.map(|(stop, is_after)| format!(": {}", why(&stop, is_after)));
            unknown(&(Printer::new(sides[0].0).plain_text(&doubt.message) + &cause.unwrap_or_default()))
        }
        check::Verdict::Different(baseline, mismatch) => Verdict::Different(Difference {
            function: baseline.signature().path.clone(),
            arguments: spell_input(&baseline),
            what: mismatch.what,
            before: mismatch.before,
            after: mismatch.after.unwrap_or_else(|stop| why(&stop, true)),
            pass: blame.pass.map(|pass| pass as u32),
            step: blame.step.map(|step| step as u32 + 1),
        }),
    }
}

fn spell_input(baseline: &Baseline) -> Vec<String> {
    let arguments = baseline.input.arguments.iter().zip(&baseline.signature().inputs);
    arguments.map(|(datum, (_, sort))| spell_value(datum, sort, CELLS_SHOWN)).collect()
}
