//! A report for a bug tracker.

use super::command::{check_flags, on_one_line};
use crate::check::{Arguments, Difference, Verdict};
use crate::document::{Diagnostic, FileKind, Files, Input};
use crate::link::ENGINE_VERSION;
use crate::pipeline::{Outcome, PassRun, Request, Step};
use crate::syntax::file_name;
use crate::validate::{Suspect, join_pair};

const FILE: &str = "input.mlir";

/// What a report says, whatever it is about.
pub struct Report<'a> {
    pub outcome: &'a Outcome,
    /// Looks a step up by its number.
    pub step: &'a dyn Fn(u32) -> Option<Step>,
    /// Empty if there is none.
    pub link: &'a str,
    pub verdict: Option<&'a Verdict>,
    /// Those that led to the verdict.
    pub arguments: &'a Arguments,
    pub files: &'a Files,
}

impl Report<'_> {
    /// The program, the command, what goes wrong, and the link.
    pub fn of_program(self, request: &Request) -> String {
        let verdict = self.verdict.filter(|_| self.outcome.succeeded());
        let check = if verdict.is_some() { check_flags(self.arguments) } else { String::new() };
        let (files, mut sections) =
            (self.files.portable(), vec![format!("### Program\n\n{}", fenced("mlir", &request.source))]);
        sections.extend(files.iter().map(|file| {
            let language = if file.kind() == Some(FileKind::Pdll) { "pdll" } else { "tablegen" };
            format!("### File `{}`\n\n{}", on_one_line(&file.name).replace('`', "'"), fenced(language, &file.text))
        }));
        sections.push(format!("### Command\n\n{}", fenced("sh", &(request.command_with(FILE, &files) + &check))));
        Report { verdict, ..self }.after(sections)
    }

    /// The passes of a log, and the step that is at fault if one is.
    pub fn of_log(self, suspect: Option<Suspect>) -> String {
        let line = |pass: &PassRun| format!("{}{}\n", pass.name, if pass.failed { " (failed)" } else { "" });
        let passes: String = self.outcome.passes.iter().map(line).collect();
        let mut sections = vec![format!("### Passes\n\n{}", fenced("text", &passes))];
        match (suspect, self.verdict) {
            (Some(Suspect { before, after, .. }), Some(Verdict::Different(_))) => sections.extend([
                format!("### Before and after the step\n\n{}", fenced("mlir", &join_pair(&before, &after))),
                format!("### Command\n\n{}", fenced("sh", &format!("backview {FILE}{}", check_flags(self.arguments)))),
            ]),
            (Some(suspect), _) => {
                sections.push(format!("### Before the pass that failed\n\n{}", fenced("mlir", &suspect.before)))
            }
            (None, _) => {}
        }
        self.after(sections)
    }

    /// The whole report, which starts with `sections`.
    fn after(self, mut sections: Vec<String>) -> String {
        let Report { outcome, step, link, verdict, files, .. } = self;
        let said: String = outcome.diagnostics.iter().map(|said| describe(said, files)).collect();
        sections.extend((!said.is_empty()).then(|| format!("### Diagnostics\n\n{}", fenced("text", &said))));
        sections.extend(verdict.map(|verdict| match verdict {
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
}

fn account(outcome: &Outcome, step_at: &dyn Fn(u32) -> Option<Step>, difference: &Difference) -> String {
    let Difference { function, arguments, notes, what, before, after, pass, step } = difference;
    let pass = pass.and_then(|index| outcome.passes.get(index as usize)).map(|pass| pass.name.clone());
    let step = step.and_then(step_at).map(|step| format!("{}, {}", step.number, step.title));
    let rows = [
        ("call", Some(format!("@{function}({})", arguments.join(", ")))),
        ("where", (!notes.is_empty()).then(|| notes.join("; "))),
        ("differs", Some(what.clone())),
        ("before", Some(before.clone())),
        ("after", Some(after.clone())),
        ("pass", pass),
        ("step", step),
    ];
    rows.into_iter().filter_map(|(name, value)| Some(format!("{:9}{}\n", format!("{name}:"), value?))).collect()
}

fn describe(diagnostic: &Diagnostic, files: &Files) -> String {
    let place = diagnostic.place.map_or(String::new(), |place| {
        let text = if place.input == Input::Source { FILE } else { "--pass-pipeline" };
        let text = place.file.and_then(|index| files.file(index)).map_or(text, |(name, _)| file_name(name));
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
