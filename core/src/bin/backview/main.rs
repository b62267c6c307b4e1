//! The `backview` command, which stands in for `mlir-opt`. It reads, calls the playground, and writes.

mod behaviour;
mod completion;
mod files;
mod flags;
mod input;
mod log_folder;
mod memory;
mod output;
mod pairs;
mod pass_flags;
mod progress;
mod recorded;
mod reports;
mod sessions;
mod status;
mod steps;
mod terminal;
mod timing;
mod tool;

use std::process::ExitCode;

use backview::playground::BatchOutput;
use backview::playground::page::{is_bytecode, is_dump_log, is_markdown};
use flags::{Flags, StepFormat};
use input::{InputFile, read_bytes};
use output::{overwrites_input, write_output};
use status::Status;
use terminal::{Terminal, complain, refuse};

fn main() -> ExitCode {
    let status = run().unwrap_or_else(|status| status);
    progress::finish();
    ExitCode::from(status as u8)
}

/// An error has been reported by the time it is returned.
fn run() -> Result<Status, Status> {
    let mut flags = Flags::from_command_line()?;
    if flags.dump_records {
        return write_output(flags.output_file(), files::records(&flags)?.as_bytes(), Status::Done);
    }
    flags.files = files::load(&flags)?;
    if flags.show_dialects {
        let names = format!("Available Dialects: {}\n", flags.files.dialect_names().join(","));
        return write_output(None, names.as_bytes(), Status::Done);
    }
    let is_in_place = overwrites_input(flags.output_file(), flags.input_file())
        || flags.after.is_some() && overwrites_input(flags.output_file(), flags.after_file());
    if is_in_place && !flags.prints_all_of_the_ir() {
        return Err(refuse_to_overwrite("with these flags the output is not all of its IR"));
    }
    if flags.complete_to_llvm {
        flags.pipeline = completion::completed_pipeline(&flags)?;
    }
    let (text, status) = match &flags {
        Flags { what_is_left: true, .. } => completion::what_is_left(&flags)?,
        Flags { link: Some(_), .. } => reports::link(&flags)?,
        Flags { check: true, reduce: false, .. } => behaviour::check(&flags)?,
        Flags { print_steps: Some(format), .. } => steps::steps(&flags, *format)?,
        Flags { export: Some(format), .. } => reports::export(&flags, *format)?,
        Flags { reduce: true, .. } => reports::reduce(&flags)?,
        Flags { execute: Some(entry), .. } => behaviour::execute(&flags, entry)?,
        Flags { run: Some(_), .. } => behaviour::run(&flags)?,
        Flags { read_dump: true, .. } => steps::steps(&flags, StepFormat::Text)?,
        _ => return transform(&flags, is_in_place),
    };
    write_output(flags.output_file(), text.as_bytes(), status)
}

fn transform(flags: &Flags, is_in_place: bool) -> Result<Status, Status> {
    let (name, bytes) = read_bytes(flags.input_file())?;
    let mut terminal = Terminal::new(&name).with_files(&flags.files);
    // Bytecode has no names to keep and no parts, so for those flags it is first made into text.
    let output = match is_bytecode(&bytes) && flags.part.is_none() && flags.view().mlir_names && !is_in_place {
        true => flags.batch(&name).run_bytecode(&bytes, &mut terminal),
        false => transform_text(
            flags,
            InputFile::decode(name, bytes, flags.part, &flags.files)?,
            is_in_place,
            &mut terminal,
        )?,
    };
    if flags.mlir_timing {
        complain(&terminal.stopwatch.report());
    }
    let product = if flags.emit_bytecode { &output.bytecode } else { output.text.as_bytes() };
    let status =
        write_output(flags.output_file(), product, if output.succeeded { Status::Done } else { Status::Failed });
    // The system takes the memory back faster than dropping the IR would.
    std::mem::forget(output);
    status
}

fn transform_text(
    flags: &Flags,
    InputFile { name, text }: InputFile,
    is_in_place: bool,
    terminal: &mut Terminal,
) -> Result<BatchOutput, Status> {
    let is_log = is_dump_log(&text);
    if is_in_place && (is_log || is_markdown(&text)) {
        let kind = if is_log { "a log of IR dumps" } else { "Markdown" };
        return Err(refuse_to_overwrite(&format!("it is {kind}, of which the output keeps only the IR")));
    }
    if is_in_place && flags.mlir_print_local_scope && text.contains("{-#") {
        return Err(refuse_to_overwrite("`--mlir-print-local-scope` leaves out its resources"));
    }
    let output = flags.batch(&name).run(text, terminal);
    if is_log && !output.succeeded {
        complain("help: the input is a log of IR dumps, whose steps `--read-dump` shows\n");
    }
    Ok(output)
}

fn refuse_to_overwrite(reason: &str) -> Status {
    refuse(Status::Usage, &format!("`-o` names the input, but {reason}; write to another file"))
}
