//! `--print-steps`: each step's title, reason and diff, for people or for programs.

use std::fmt::Write;

use backview::playground::{Fragment, Session, Step, ViewSettings};
use clap::ValueEnum;
use serde::Serialize;

#[derive(Clone, Copy, ValueEnum)]
pub enum StepFormat {
    Text,
    Json,
}

#[derive(Serialize)]
struct PrintedStep {
    step: u32,
    pass: String,
    title: String,
    reason: String,
    function: Option<String>,
    diff: String,
}

pub fn print_steps(session: &mut Session, format: StepFormat, view: ViewSettings) -> String {
    // A reason speaks of values before and after its step, which MLIR's numbering could call the same.
    let view = view.with_mlir_names(false);
    let passes = session.outcome().passes.clone();
    let by_pass = passes.iter().map(|pass| {
        let numbers = pass.first_step..pass.first_step + pass.step_count;
        let steps = numbers.filter_map(|number| {
            let Step { title, reason, function, .. } = session.step(number)?;
            let (pass, reason, diff) = (pass.name.clone(), Fragment::join(&reason), session.diff(number, view));
            Some(PrintedStep { step: number, pass, title, reason, function, diff })
        });
        (pass, steps.collect::<Vec<_>>())
    });
    match format {
        StepFormat::Json => {
            let steps: Vec<PrintedStep> = by_pass.flat_map(|(_, steps)| steps).collect();
            serde_json::to_string_pretty(&steps).expect("a step holds only strings and numbers") + "\n"
        }
        StepFormat::Text => {
            let sections = by_pass.map(|(pass, steps)| {
                let options = if pass.options.is_empty() { String::new() } else { format!("{{{}}}", pass.options) };
                let verdict = if pass.failed {
                    ": failed"
                } else if pass.changed {
                    ""
                } else {
                    ": no change"
                };
                steps.iter().fold(format!("=== {}{options}{verdict}\n", pass.name), append_step)
            });
            sections.collect::<Vec<_>>().join("\n")
        }
    }
}

fn append_step(mut text: String, PrintedStep { step, title, reason, function, diff, .. }: &PrintedStep) -> String {
    let function = function.as_ref().map_or(String::new(), |name| format!(" (@{name})"));
    let _ = write!(text, "\nStep {step}: {title}{function}\n{reason}\n{diff}");
    text
}
