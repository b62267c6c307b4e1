//! The flags that write a run out for someone else: `--link`, `--export` and `--reduce`.

use backview::playground::link::{Link, MAX_STATE_BYTES, State, Target};
use backview::playground::page::{join_pair, reproducer_for_tool, reproducer_with};
use backview::playground::{ENTRY_POINT, Verdict};

use crate::flags::{ExportFormat, Flags};
use crate::pairs::{no_suspect, shrink_with_tool};
use crate::recorded::Recorded;
use crate::sessions::{one_program, too_large_for_a_link};
use crate::status::Status;
use crate::terminal::refuse;

/// Where `scripts/serve` listens.
const LOCAL_PAGE: &str = "http://127.0.0.1:8080/";

/// A link to a run that fails is worth sharing too.
pub fn link(flags: &Flags) -> Result<(String, Status), Status> {
    let recorded = Recorded::single(flags)?;
    Ok((url(flags, &recorded)? + "\n", recorded.status))
}

/// A report of a failure is itself a success.
pub fn export(flags: &Flags, format: ExportFormat) -> Result<(String, Status), Status> {
    let mut recorded = Recorded::single(flags)?;
    if recorded.request.is_log() {
        return export_log(flags, format, recorded).map(|text| (text, Status::Done));
    }
    let text = match format {
        ExportFormat::Lit => recorded.session.lit_test_with(&recorded.arguments),
        ExportFormat::Markdown => {
            let tested = recorded.session.succeeded().then(|| recorded.session.check(&recorded.arguments));
            let verdict = tested.map(|tested| tested.unless_refuted(|effort| recorded.session.prove(effort)));
            recorded.session.markdown_with(&url(flags, &recorded)?, verdict.as_ref(), &recorded.arguments)
        }
    };
    Ok((text, Status::Done))
}

/// A log may be far too large for a link, so the report links to the step that is at fault.
fn export_log(flags: &Flags, format: ExportFormat, log: Recorded) -> Result<String, Status> {
    let Recorded { name, arguments, mut session, status: Status::Done, .. } = log else { return Err(Status::Failed) };
    let verdict = session.check(&arguments);
    let suspect = session.suspect(Some(&verdict));
    match format {
        ExportFormat::Lit => suspect.map(|_| session.lit_test_with(&arguments)).ok_or_else(|| no_suspect(&name)),
        ExportFormat::Markdown => {
            let pair = suspect.filter(|_| matches!(verdict, Verdict::Different(_)));
            let link = pair.map(|pair| url(flags, &Recorded::run(flags, &name, join_pair(&pair.before, &pair.after))));
            Ok(session.markdown_with(&link.transpose()?.unwrap_or_default(), Some(&verdict), &arguments))
        }
    }
}

/// The pipeline and the arguments may have shrunk too, so a RUN line says what is left of them.
pub fn reduce(flags: &Flags) -> Result<(String, Status), Status> {
    if let Some(tool) = &flags.tool {
        let (source, arguments) = shrink_with_tool(flags, tool, &one_program(flags)?.text)?;
        return Ok((reproducer_for_tool(&source, &tool.command, &arguments), Status::Done));
    }
    let Recorded { request, arguments, status, .. } = Recorded::single(flags)?;
    Ok((reproducer_with(&request, &arguments, flags.files.given()), status))
}

fn url(flags: &Flags, Recorded { request, arguments, session, .. }: &Recorded) -> Result<String, Status> {
    let outcome = session.outcome();
    if let Some(step) = flags.step.filter(|&step| outcome.ran && step > outcome.step_count) {
        return Err(refuse(Status::Usage, &format!("there is no step {step}: the run has {}", outcome.step_count)));
    }
    let (view, arguments) = (flags.view().with_mlir_names(false), arguments.clone());
    let mut state = State { step: flags.step, view, arguments, ..State::new(request.clone(), outcome.digest.clone()) };
    state.files = flags.files.portable();
    if let Some(entry) = &flags.execute {
        (state.tab, state.step) = ("output".to_owned(), flags.step.or(Some(0)));
        state.entry = if entry == ENTRY_POINT { String::new() } else { entry.clone() };
    }
    if state.to_json().len() > MAX_STATE_BYTES {
        return Err(too_large_for_a_link());
    }
    let bases = [flags.link.clone(), std::env::var("BACKVIEW_URL").ok()];
    let base = bases.into_iter().flatten().find(|base| !base.is_empty());
    Ok(Link { target: Target::State(state), embed: false }.url(base.as_deref().unwrap_or(LOCAL_PAGE)))
}
