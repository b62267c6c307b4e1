//! The `backview` command, which stands in for `mlir-opt`. It reads, calls the playground, and writes.

mod arguments;
mod behaviour;
mod files;
mod pass_flags;
mod recorded;
mod steps;
mod terminal;

use std::process::ExitCode;

use arguments::Arguments;
use files::{read_input, write_output};
use steps::StepFormat;
use terminal::Terminal;

/// The exit statuses. Clap exits with `Usage` by itself.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Status {
    Done = 0,
    Failed = 1,
    Usage = 2,
    Differs = 3,
    Unknown = 4,
}

fn main() -> ExitCode {
    ExitCode::from(run().unwrap_or_else(|status| status) as u8)
}

/// An error has been reported by the time it is returned.
fn run() -> Result<Status, Status> {
    let arguments = Arguments::from_command_line()?;
    match &arguments {
        Arguments { link: Some(_), .. } => recorded::link(&arguments),
        Arguments { print_steps: Some(format), .. } => recorded::steps(&arguments, *format),
        Arguments { export: Some(format), .. } => recorded::export(&arguments, *format),
        Arguments { reduce: true, .. } => recorded::reduce(&arguments),
        Arguments { check: true, .. } => behaviour::check(&arguments),
        Arguments { run: Some(_), .. } => behaviour::run(&arguments),
        Arguments { read_dump: true, .. } => recorded::steps(&arguments, StepFormat::Text),
        _ => transform(&arguments),
    }
}

fn transform(arguments: &Arguments) -> Result<Status, Status> {
    let input = read_input(arguments.input.as_deref())?;
    let output = arguments.batch(&input.name).run(input.text, &mut Terminal::new(&input.name));
    let status = if output.succeeded { Status::Done } else { Status::Failed };
    let written = write_output(arguments.output_file(), &output.text, status);
    // The system takes the memory back faster than dropping the IR would.
    std::mem::forget(output);
    written
}
