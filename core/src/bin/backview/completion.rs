//! `--what-is-left` and `--complete-to-llvm`: what a pipeline lacks on the way to the llvm dialect.

use backview::playground::page::{Leftovers, leftovers};
use backview::playground::{Pipeline, Request};

use crate::flags::Flags;
use crate::input::{InputFile, keep_standard_input};
use crate::recorded::Recorded;
use crate::sessions::one_program;
use crate::status::Status;
use crate::terminal::{Terminal, complain, printable, refuse};

/// A line for each obstacle, and then the pipeline that removes them all.
pub fn what_is_left(flags: &Flags) -> Result<(String, Status), Status> {
    let (InputFile { name, .. }, Leftovers { obstacles, completed }) = work_out(flags)?;
    if obstacles.is_empty() && completed.is_some() {
        return Ok(("Nothing is left: every op is of the llvm dialect.\n".to_owned(), Status::Done));
    }
    let lines = obstacles.into_iter().map(|obstacle| {
        let position = obstacle.place.map_or(String::new(), |place| format!(":{}:{}", place.line, place.column));
        let help = obstacle.help.map_or(String::new(), |help| format!("; {help}"));
        printable(&format!("{name}{position}: {}{help}", obstacle.message)) + "\n"
    });
    let (last, status) = match completed {
        Some(text) => (format!("Completed: {}\n", parsed(&text).anchored()), Status::Done),
        None => ("No pipeline of Backview's passes completes this.\n".to_owned(), Status::Failed),
    };
    Ok((lines.chain([last]).collect(), status))
}

/// The pipeline of `flags` with the passes that it lacks. A remark says what it has become.
pub fn completed_pipeline(flags: &Flags) -> Result<Pipeline, Status> {
    if flags.input_file().is_none() {
        keep_standard_input()?;
    }
    let (InputFile { name, text }, Leftovers { obstacles, completed }) = work_out(flags)?;
    let Some(pipeline) = completed.as_deref().map(parsed) else {
        let mut terminal = Terminal::new(&name).with_files(&flags.files);
        obstacles.iter().for_each(|obstacle| terminal.report(obstacle, &text));
        return Err(refuse(Status::Failed, "no pipeline of Backview's passes takes this program to llvm"));
    };
    complain(&format!("{name}: remark: the completed pipeline is {}\n", printable(&pipeline.anchored())));
    Ok(pipeline)
}

fn work_out(flags: &Flags) -> Result<(InputFile, Leftovers), Status> {
    let input = one_program(flags)?;
    let request = Request { source: input.text.clone(), pipeline: flags.pipeline.to_string() };
    match leftovers(&request, &flags.files) {
        Some(found) => Ok((input, found)),
        // A run reports what is wrong with the program.
        None => Err(Recorded::run(flags, &input.name, input.text).status.and(Status::Failed)),
    }
}

fn parsed(completed: &str) -> Pipeline {
    Pipeline::parse(completed).expect("each of these passes has run")
}
