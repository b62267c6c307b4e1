//! Running other programs, for every test binary.

use std::io::{Seek, Write};
use std::process::Command;

pub const MLIR_OPT: &str = "mlir-opt-22";

pub struct Output {
    /// -1 if a signal ended the process.
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl From<std::process::Output> for Output {
    fn from(std::process::Output { status, stdout, stderr }: std::process::Output) -> Output {
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Output { status: status.code().unwrap_or(-1), stdout: text(&stdout), stderr: text(&stderr) }
    }
}

pub fn output_of(command: &mut Command, input: &str) -> Output {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    command.stdin(stdin).env("NO_COLOR", "1").output().unwrap().into()
}

/// Whether a tool that tests compare with is there. CI must have them all.
pub fn is_installed(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    if !is_there {
        assert!(std::env::var_os("CI").is_none(), "{tool} is not installed, and CI must use it");
        // Written directly, since the harness hides what a passing test prints.
        let notice = format!("SKIPPED: what needs {tool}, which is not installed\n");
        std::io::stderr().write_all(notice.as_bytes()).unwrap();
    }
    is_there
}
