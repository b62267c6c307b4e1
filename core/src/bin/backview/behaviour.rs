//! The flags that run the program: `--execute`, `--run`, `--check` and `--prove`.

use std::io::{self, IsTerminal};

use backview::playground::{Arguments, Assessment, Difference, Effort, Proof, Selection, Session, Verdict};
use serde_json::json;

use crate::flags::{Flags, StepFormat};
use crate::progress;
use crate::recorded::Recorded;
use crate::sessions::join_parts;
use crate::status::Status;
use crate::steps::{as_json, as_text};
use crate::terminal::{Terminal, complain, refuse};

const TESTED: &str = " (a test, not a proof)";

/// Runs each part from the function `entry`.
pub fn execute(flags: &Flags, entry: &str) -> Result<(String, Status), Status> {
    let is_piped = flags.output_file().is_some() || !io::stdout().is_terminal();
    let run = |Recorded { name, request, mut arguments, mut session, status }| {
        arguments.function = entry.to_owned();
        if status != Status::Done {
            return (String::new(), status);
        }
        progress::show(|| format!("Running @{entry}"));
        let Some(printout) = session.execute(Selection::Pipeline, &arguments) else {
            return (String::new(), refuse(Status::Usage, "`--execute` runs one program, and not a log or a pair"));
        };
        complain(&printout.errors);
        let mut terminal = Terminal::new(&name);
        printout.diagnostics.iter().for_each(|said| terminal.report(said, &request.source));
        let text = if is_piped { printout.as_piped() } else { format!("{}{}", printout.text, printout.results) };
        (text, if printout.has_returned { Status::Done } else { Status::Failed })
    };
    Ok(join_parts(Recorded::each_part(flags)?.into_iter().map(run)))
}

/// Calls the function in each part that it and its arguments fit.
pub fn run(flags: &Flags) -> Result<(String, Status), Status> {
    let (mut parts, mut faults) = (Recorded::each_part(flags)?, Vec::new());
    let products = parts.iter_mut().filter_map(|Recorded { name, request, arguments, session, status }| {
        if *status != Status::Done {
            return Some((String::new(), *status));
        }
        progress::show(|| "Running the function".to_owned());
        let execution = session.interpret(arguments).map_err(|fault| faults.push(fault)).ok()?;
        let text = execution.values.iter().map(|(what, value)| format!("{what} = {value}\n")).collect();
        let stop = execution.stop.inspect(|stop| Terminal::new(name).report(stop, &request.source));
        Some((text, if stop.is_some() { Status::Failed } else { Status::Done }))
    });
    let product = join_parts(products);
    require_a_fit(&parts, faults).map(|()| product)
}

/// Checks every part. Those that the user's arguments do not fit get generated ones alone.
/// With `--print-steps`, each verdict follows the steps of its part.
pub fn check(flags: &Flags) -> Result<(String, Status), Status> {
    let (mut parts, mut faults) = (Recorded::each_part(flags)?, Vec::new());
    for part in parts.iter_mut().filter(|part| part.status == Status::Done) {
        if let Some(fault) = part.session.fault_in(&part.arguments) {
            faults.push(fault);
            (part.arguments.function, part.arguments.values) = Default::default();
        }
    }
    require_a_fit(&parts, faults)?;
    let (verdicts, status) = join_parts(parts.iter_mut().map(|part| {
        let steps =
            if flags.print_steps == Some(StepFormat::Text) { as_text(&mut part.session, flags) } else { String::new() };
        if part.status != Status::Done {
            return (steps, part.status);
        }
        let (gap, (text, status)) =
            (if steps.is_empty() { "" } else { "\n" }, verdict(&mut part.session, &part.arguments, flags));
        (steps + gap + &text, status)
    }));
    if flags.print_steps != Some(StepFormat::Json) {
        return Ok((verdicts, status));
    }
    // The output stays the one array that it is without `--check`.
    complain(&verdicts);
    Ok((as_json(&mut parts, flags), status))
}

/// `faults` has one for each part that the user's arguments do not fit.
fn require_a_fit(parts: &[Recorded], mut faults: Vec<String>) -> Result<(), Status> {
    if faults.len() < parts.len() {
        return Ok(());
    }
    faults.dedup();
    Err(refuse(Status::Usage, &faults.join("; in the next part, ")))
}

/// The verdict and, for a log, a line for each step that changes something.
fn verdict(session: &mut Session, arguments: &Arguments, flags: &Flags) -> (String, Status) {
    progress::show(|| "Testing".to_owned());
    let (Assessment { verdict: whole, notes, .. }, needs_proof) = (session.assess(arguments), flags.prove);
    let effort = if needs_proof { Effort::Long } else { Effort::Short };
    progress::show(|| "Proving".to_owned());
    let proof = matches!(whole, Verdict::Same { inputs: 1.. }).then(|| session.prove(effort));
    let (mut text, status) = match &proof {
        Some(Proof::Refuted(difference)) => (describe(session, difference), Status::Differs),
        Some(Proof::Proved { covers }) => spell(session, whole, &format!(", and proved {covers}")),
        Some(Proof::Bounded { covers }) => spell(session, whole, &format!(", and proved in part: {covers}")),
        Some(Proof::Unproved { reason }) if needs_proof => {
            spell(session, whole, &format!("{TESTED}\n  not proved: {reason}"))
        }
        _ => spell(session, whole, TESTED),
    };
    let lacks_proof = needs_proof && !matches!(proof, Some(Proof::Proved { .. }));
    let status = if lacks_proof { status.and(Status::Unknown) } else { status };
    if flags.verdict == Some(StepFormat::Json) {
        let (verdict, proof) = match proof {
            Some(Proof::Refuted(difference)) => (Verdict::Different(difference), None),
            other => (session.check(arguments), other),
        };
        return (format!("{}\n", json!({ "verdict": verdict, "notes": notes, "proof": proof })), status);
    }
    text.extend(notes.iter().map(|note| format!("  note: {note}\n")));
    for number in 1..=session.outcome().step_count {
        let Some((verdict, step)) =
            session.check_step(number, arguments).and_then(|it| Some((it, session.step(number)?)))
        else {
            continue;
        };
        let function = step.function.map_or(String::new(), |name| format!(" (@{name})"));
        let summary = spell(session, verdict, TESTED).0;
        text += &format!("step {number}, {}{function}: {}\n", step.title, summary.lines().next().unwrap_or_default());
    }
    (text, status)
}

/// `ending` says how much a `same` is worth.
fn spell(session: &Session, verdict: Verdict, ending: &str) -> (String, Status) {
    match verdict {
        Verdict::Same { inputs: 0 } => ("same: no pass changes what can be run\n".to_owned(), Status::Done),
        Verdict::Same { inputs } => {
            let noun = if inputs == 1 { "input" } else { "inputs" };
            (format!("same on {inputs} {noun}{ending}\n"), Status::Done)
        }
        Verdict::Different(difference) => (describe(session, &difference), Status::Differs),
        Verdict::Unknown { reason } => (format!("unknown: {reason}\n"), Status::Unknown),
    }
}

fn describe(session: &Session, difference: &Difference) -> String {
    let Difference { function, arguments, notes, what, before, after, pass, step, .. } = difference;
    let mut lines =
        vec![format!("different: in @{function}, {what}"), format!("before: {before}"), format!("after: {after}")];
    lines.extend(arguments.iter().enumerate().map(|(position, value)| format!("argument {position}: {value}")));
    lines.extend(notes.iter().map(|note| format!("note: {note}")));
    let pass = pass.and_then(|pass| Some((pass + 1, session.outcome().passes.get(pass as usize)?)));
    lines.extend(pass.map(|(number, pass)| format!("blame: pass {number}, {}", pass.name)));
    lines.extend(
        step.and_then(|step| session.step(step)).map(|step| format!("blame: step {}, {}", step.number, step.title)),
    );
    lines.join("\n  ") + "\n"
}
