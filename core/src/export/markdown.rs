//! A report for a bug tracker.

use super::command::check_flags;
use crate::check::{Arguments, Difference, Verdict};
use crate::document::{Diagnostic, Input};
use crate::link::ENGINE_VERSION;
use crate::pipeline::{Outcome, Request, Step};

const FILE: &str = "input.mlir";

/// The program, the command, what goes wrong, and `link` unless that is empty. `step` looks a step up by its number,
/// and `arguments` are those that led to `verdict`.
pub fn markdown(
    request: &Request,
    outcome: &Outcome,
    step: &dyn Fn(u32) -> Option<Step>,
    link: &str,
    verdict: Option<&Verdict>,
    arguments: &Arguments,
) -> String {
    let check = if verdict.is_some() && outcome.succeeded() { check_flags(arguments) } else { String::new() };
    let said: String = outcome.diagnostics.iter().map(describe).collect();
    let mut sections = vec![
        format!("### Program\n\n{}", fenced("mlir", &request.source)),
        format!("### Command\n\n{}", fenced("sh", &(request.command(FILE) + &check))),
    ];
    sections.extend((!said.is_empty()).then(|| format!("### Diagnostics\n\n{}", fenced("text", &said))));
    sections.extend(verdict.filter(|_| outcome.succeeded()).map(|verdict| match verdict {
        Verdict::Different(difference) => {
            format!("### What differs\n\n{}", fenced("text", &account(outcome, step, difference)))
        }
        Verdict::Same { inputs } => format!("### Behaviour\n\nThe same before and after, on {inputs} inputs.\n"),
        Verdict::Unknown { reason } => {
            format!("### Behaviour\n\nThe check cannot tell:\n\n{}", fenced("text", reason))
        }
    }));
    let release = format!("Backview {ENGINE_VERSION}");
    sections.push(match link {
        "" => format!("Made with {release}.\n"),
        _ => format!("[Step through it in {release}]({})\n", escape_url(link)),
    });
    sections.join("\n")
}

fn account(outcome: &Outcome, step_at: &dyn Fn(u32) -> Option<Step>, difference: &Difference) -> String {
    let Difference { function, arguments, what, before, after, pass, step } = difference;
    let pass = pass.and_then(|index| outcome.passes.get(index as usize)).map(|pass| pass.name.clone());
    let step = step.and_then(step_at).map(|step| format!("{}, {}", step.number, step.title));
    let rows = [
        ("call", Some(format!("@{function}({})", arguments.join(", ")))),
        ("differs", Some(what.clone())),
        ("before", Some(before.clone())),
        ("after", Some(after.clone())),
        ("pass", pass),
        ("step", step),
    ];
    rows.into_iter().filter_map(|(name, value)| Some(format!("{:9}{}\n", format!("{name}:"), value?))).collect()
}

fn describe(diagnostic: &Diagnostic) -> String {
    let place = diagnostic.place.map_or(String::new(), |place| {
        let text = if place.input == Input::Source { FILE } else { "--pass-pipeline" };
        format!("{text}:{}:{}: ", place.line, place.column)
    });
    format!("{place}{}: {}\n", diagnostic.severity.name(), diagnostic.message)
}

/// The fence is longer than any run of backticks inside, so nothing inside can end it.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest + 1));
    format!("{fence}{language}\n{}\n{fence}\n", text.trim_end())
}

fn escape_url(url: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"()<>\\`\"".contains(&byte);
    url.bytes().map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("%{byte:02X}") }).collect()
}
