//! A test file's `// RUN: backview %s FLAGS` lines. `not backview` expects exit status 1, and
//! `status 3 backview` that one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use libtest_mimic::Failed;

use crate::support::{Output, output_of};

#[derive(Clone)]
pub struct RunLine {
    pub path: PathBuf,
    pub flags: Vec<String>,
    pub expected_status: i32,
}

impl RunLine {
    pub fn read_all(path: &Path) -> Result<Vec<RunLine>, Failed> {
        let text = fs::read_to_string(path)?;
        let commands = text.lines().filter_map(|line| line.strip_prefix("// RUN:"));
        let runs = commands.map(|command| RunLine::read(path, command.trim())).collect::<Result<Vec<_>, _>>()?;
        if runs.is_empty() { Err("the file has no `// RUN: backview %s` line".into()) } else { Ok(runs) }
    }

    fn read(path: &Path, command: &str) -> Result<RunLine, Failed> {
        let (expected_status, command) = match command.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["not", ..] => (1, command.trim_start_matches("not ")),
            ["status", status, rest] => (status.parse()?, rest),
            _ => (0, command),
        };
        let flags = command.strip_prefix("backview %s").and_then(shlex::split);
        let flags = flags.ok_or_else(|| format!("expected `backview %s FLAGS`, but found `{command}`"))?;
        Ok(RunLine { path: path.to_owned(), flags, expected_status })
    }

    pub fn has_flag(&self, name: &str) -> bool {
        self.flags.iter().any(|flag| flag_name(flag) == name)
    }

    pub fn without_flag(mut self, name: &str) -> RunLine {
        self.flags.retain(|flag| flag_name(flag) != name);
        self
    }

    pub fn backview(&self, more_flags: &[&str]) -> Output {
        self.tool(env!("CARGO_BIN_EXE_backview"), more_flags)
    }

    /// Runs in the file's folder, so that what is printed does not depend on where the project is.
    pub fn tool(&self, tool: &str, more_flags: &[&str]) -> Output {
        let more_flags = more_flags.iter().filter(|flag| !self.has_flag(flag_name(flag)));
        let mut command = Command::new(tool);
        command.current_dir(self.path.parent().unwrap()).arg(self.path.file_name().unwrap());
        output_of(command.args(&self.flags).args(more_flags), "")
    }
}

fn flag_name(flag: &str) -> &str {
    flag.trim_start_matches('-').split('=').next().unwrap()
}
