//! Where the two programs of a comparison come from: two files, or one file and the user's tool.

use backview::playground::page::{Part, every_part, is_dump_log, is_markdown, parts_of};
use backview::playground::{Arguments, Shrinker};

use crate::flags::Flags;
use crate::input::{InputFile, at_its_line};
use crate::progress;
use crate::recorded::Recorded;
use crate::status::Status;
use crate::terminal::refuse;
use crate::tool::{Fault, Tool};

/// Each part of the first file, with the part of the second that has its number.
pub fn of_files(flags: &Flags) -> Result<Vec<Recorded>, Status> {
    let files = [
        InputFile::read(flags.input_file(), flags.part, &flags.files)?,
        InputFile::read(flags.after_file(), flags.part, &flags.files)?,
    ];
    let marker = flags.split_input_file.as_deref().unwrap_or_default();
    let [before, after] = files.each_ref().map(|file| every_part(&file.text, marker));
    if before.len() != after.len() {
        let (first, second) = (&files[0].name, &files[1].name);
        let message = format!("{first} has {} parts and {second} has {}", before.len(), after.len());
        return Err(refuse(Status::Failed, &message));
    }
    // A test often starts with a part that has only its RUN lines.
    let has_programs = before.iter().any(Part::has_program);
    let pairs = before.iter().zip(&after).filter(|(before, _)| before.has_program() || !has_programs);
    let names = files.each_ref().map(|file| file.name.as_str());
    Ok(pairs.map(|(before, after)| Recorded::compare(flags, names, [before, after].map(at_its_line))).collect())
}

/// `source` with what `tool` makes of it.
pub fn of_tool(flags: &Flags, tool: &Tool, name: &str, source: String) -> Result<Recorded, Status> {
    progress::show(|| "Running the tool".to_owned());
    let after = tool.run(&source).map_err(|fault| refuse(Status::Failed, fault.message()))?;
    Ok(Recorded::compare(flags, [name, "<the tool's output>"], [source, after]))
}

/// What a tool is given for `text`: its program or, of a log, the program before the step that is at fault.
pub fn tool_input(flags: &Flags, name: &str, text: String) -> Result<String, Status> {
    if !is_dump_log(&text) {
        return Ok(if is_markdown(&text) {
            parts_of(&text, "").first().map_or(text.clone(), at_its_line)
        } else {
            text
        });
    }
    let mut session = Recorded::run(flags, name, text).session;
    let verdict = session.check(&flags.arguments());
    session.suspect(Some(&verdict)).map(|suspect| suspect.before).ok_or_else(|| no_suspect(name))
}

pub fn no_suspect(name: &str) -> Status {
    refuse(
        Status::Failed,
        &format!("{name} shows no pass that fails or changes behaviour, with the program that it was given"),
    )
}

/// The smallest program found on which `tool` fails as it does on `source`, and the user's arguments as they fit that.
pub fn shrink_with_tool(flags: &Flags, tool: &Tool, source: &str) -> Result<(String, Arguments), Status> {
    if let Err(Fault::NoAnswer(why)) = tool.run(source) {
        return Err(refuse(Status::Failed, &why));
    }
    let tool = tool.clone();
    let run = move |program: &str| tool.run(program).map_err(|fault| fault.message().to_owned());
    let shrinker = Shrinker::with_tool(source, &flags.arguments(), run);
    let mut shrinker = shrinker.map_err(|why| refuse(Status::Failed, &format!("cannot reduce: {why}")))?;
    progress::shrink(&mut shrinker);
    Ok((shrinker.best().source.clone(), shrinker.arguments().clone()))
}
