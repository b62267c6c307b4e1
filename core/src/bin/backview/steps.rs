//! `--print-steps`: each step's title, reason and diff, for people or for programs.

use std::fmt::Write;

use backview::playground::{Fragment, PassRun, Session, Step};
use serde::Serialize;

use crate::flags::{Flags, StepFormat};
use crate::progress;
use crate::recorded::Recorded;
use crate::sessions::join_parts;
use crate::status::Status;

#[derive(Serialize)]
struct PrintedStep {
    /// Counted from 1, where the input has several parts.
    #[serde(skip_serializing_if = "Option::is_none")]
    part: Option<usize>,
    step: u32,
    pass: String,
    title: String,
    reason: String,
    function: Option<String>,
    diff: String,
}

pub fn steps(flags: &Flags, format: StepFormat) -> Result<(String, Status), Status> {
    let mut parts = Recorded::each_part(flags)?;
    Ok(match format {
        StepFormat::Text => join_parts(parts.iter_mut().map(|part| (as_text(&mut part.session, flags), part.status))),
        StepFormat::Json => {
            (as_json(&mut parts, flags), parts.iter().fold(Status::Done, |all, part| all.and(part.status)))
        }
    })
}

pub fn as_json(parts: &mut [Recorded], flags: &Flags) -> String {
    if !parts.iter().any(|part| part.session.outcome().ran) {
        return String::new();
    }
    let (has_several, mut all) = (parts.len() > 1, Vec::new());
    for (Recorded { session, .. }, number) in parts.iter_mut().zip(1..) {
        for pass in session.outcome().passes.clone() {
            all.extend(
                steps_of(session, &pass, flags).map(|step| PrintedStep { part: has_several.then_some(number), ..step }),
            );
        }
    }
    serde_json::to_string_pretty(&all).expect("a step holds only strings and numbers") + "\n"
}

pub fn as_text(session: &mut Session, flags: &Flags) -> String {
    let sections = session.outcome().passes.clone().into_iter().map(|pass| {
        let options = if pass.options.is_empty() { String::new() } else { format!("{{{}}}", pass.options) };
        let verdict = match pass {
            PassRun { failed: true, .. } => ": failed",
            PassRun { changed: false, .. } => ": no change",
            _ => "",
        };
        steps_of(session, &pass, flags).fold(format!("=== {}{options}{verdict}\n", pass.name), append_step)
    });
    sections.collect::<Vec<_>>().join("\n")
}

fn steps_of(session: &mut Session, pass: &PassRun, flags: &Flags) -> impl Iterator<Item = PrintedStep> {
    // A reason speaks of values before and after its step, which MLIR's numbering could call the same.
    let view = flags.view().with_mlir_names(false);
    (pass.first_step..pass.first_step + pass.step_count).filter_map(move |step| {
        progress::show(|| format!("Printing step {step} of {}", session.outcome().step_count));
        let Step { title, reason, function, .. } =
            session.step(step).filter(|_| session.matches(step, &flags.filter))?;
        let (pass, reason, diff) = (pass.name.clone(), Fragment::join(&reason), session.diff(step, view));
        Some(PrintedStep { part: None, step, pass, title, reason, function, diff })
    })
}

fn append_step(mut text: String, PrintedStep { step, title, reason, function, diff, .. }: PrintedStep) -> String {
    let function = function.as_ref().map_or(String::new(), |name| format!(" (@{name})"));
    let _ = write!(text, "\nStep {step}: {title}{function}\n{reason}\n{diff}");
    text
}
