//! A request as a shell command.

use crate::check::Arguments;
use crate::document::{File, FileKind};
use crate::pipeline::{Pipeline, Request};

impl Request {
    /// The shell command that runs the pipeline on `file`.
    pub fn command(&self, file: &str) -> String {
        let pipeline = match Pipeline::parse(&self.pipeline) {
            Ok(pipeline) if pipeline.is_empty() => return format!("backview {file}"),
            Ok(pipeline) => pipeline.anchored(),
            Err(_) => self.pipeline.trim().to_owned(),
        };
        format!("backview {file} --pass-pipeline={}", quoted(&pipeline))
    }

    /// The same, with the flags that load `files`.
    pub fn command_with(&self, file: &str, files: &[File]) -> String {
        self.command(file) + &file_flags(files, "")
    }
}

/// The flags that load `files` from `folder`, each after a space.
pub fn file_flags(files: &[File], folder: &str) -> String {
    let flag = |file: &File| if file.kind() == Some(FileKind::Pdll) { "patterns" } else { "dialect" };
    files.iter().map(|file| format!(" --{}={folder}{}", flag(file), quoted(&file.name))).collect()
}

/// The flags that run the check with `arguments`, each after a space.
pub fn check_flags(Arguments { function, values, raise_caps }: &Arguments) -> String {
    let given = values.iter().rposition(|value| !value.trim().is_empty()).map_or(0, |last| last + 1);
    let run = (!function.is_empty()).then(|| format!(" --run={}", quoted(function)));
    let flags = run.into_iter().chain(values[..given].iter().map(|value| format!(" --arg={}", quoted(value.trim()))));
    let flags = flags.chain(raise_caps.map(|factor| format!(" --raise-caps={factor}")));
    " --check".to_owned() + &flags.collect::<String>()
}

/// The command of a RUN line, where lit puts the test's path for `%s` and a `%` for `%%`.
pub fn lit_command(request: &Request, flags: &str) -> String {
    (request.command("\0") + flags).replace('%', "%%").replace('\0', "%s")
}

/// The source of `request` under a RUN line, which runs the check too if there are `arguments`.
pub fn reproducer(request: &Request, arguments: &Arguments) -> String {
    reproducer_with(request, arguments, &[])
}

/// The same, where the RUN line also loads `files` by their names.
pub fn reproducer_with(request: &Request, arguments: &Arguments, files: &[File]) -> String {
    let flags =
        if arguments.is_empty() && arguments.raise_caps.is_none() { String::new() } else { check_flags(arguments) };
    format!("// RUN: {}\n{}", lit_command(request, &(file_flags(files, "") + &flags)), request.source)
}

/// `source` under a RUN line that checks what the user's `tool` makes of it.
pub fn reproducer_for_tool(source: &str, tool: &str, arguments: &Arguments) -> String {
    let flags = format!(" --tool={}{}", quoted(tool), check_flags(arguments));
    format!("// RUN: {}\n{source}", lit_command(&Request::default(), &flags))
}

pub fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn quoted(word: &str) -> String {
    format!("'{}'", on_one_line(word).replace('\'', r#"'"'"'"#))
}
