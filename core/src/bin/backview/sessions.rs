//! Runs the input into sessions, for the flags that need more than the final IR.

use backview::playground::link::MAX_STATE_BYTES;
use backview::playground::page::{is_dump_log, is_markdown, parts_of};
use backview::playground::{LogReader, PART_MARKER, READ_DUMP, Request, Session, Shrinker, read_text};

use crate::flags::Flags;
use crate::input::{InputFile, at_its_line, read_in_chunks};
use crate::pairs;
use crate::progress;
use crate::recorded::Recorded;
use crate::status::Status;
use crate::terminal::refuse;

impl Recorded {
    /// One for each block of Markdown and each part that `--split-input-file` cuts, or else one for all of the input.
    pub fn each_part(flags: &Flags) -> Result<Vec<Recorded>, Status> {
        if flags.read_dump || flags.reduce {
            return Ok(vec![Recorded::single(flags)?]);
        }
        if flags.after.is_some() {
            return pairs::of_files(flags);
        }
        let InputFile { name, text } = InputFile::read(flags.input_file(), flags.part, &flags.files)?;
        let marker = flags.split_input_file.as_deref().unwrap_or_default();
        let is_whole = marker.is_empty() && !is_markdown(&text) || flags.pipeline.is_empty() && is_dump_log(&text);
        let parts = if is_whole { Vec::new() } else { parts_of(&text, marker) };
        let sources = if parts.len() > 1 { parts.iter().map(at_its_line).collect() } else { vec![text] };
        let record = |source| match &flags.tool {
            Some(tool) => pairs::of_tool(flags, tool, &name, pairs::tool_input(flags, &name, source)?),
            None => Ok(Recorded::run(flags, &name, source)),
        };
        sources.into_iter().map(record).collect()
    }

    /// For a flag whose output holds one program. A link may hold several, since the page offers them.
    pub fn single(flags: &Flags) -> Result<Recorded, Status> {
        if flags.read_dump {
            return Recorded::read_log(flags);
        }
        if flags.after.is_some() {
            let several = |all: Vec<_>| format!("the files have {} parts; choose one with `--part=N`", all.len());
            let [pair] = pairs::of_files(flags)?.try_into().map_err(|all| refuse(Status::Usage, &several(all)))?;
            return Recorded::with_fitting_arguments(pair);
        }
        let InputFile { name, text } = one_program(flags)?;
        match &flags.tool {
            Some(tool) if flags.reduce => {
                let (source, arguments) = pairs::shrink_with_tool(flags, tool, &text)?;
                Ok(Recorded { arguments, ..pairs::of_tool(flags, tool, &name, source)? })
            }
            Some(tool) => pairs::of_tool(flags, tool, &name, text)?.with_fitting_arguments(),
            None if flags.reduce => Recorded::shrink(flags, name, text),
            None => Recorded::run(flags, &name, text).with_fitting_arguments(),
        }
    }

    fn with_fitting_arguments(mut self) -> Result<Recorded, Status> {
        self.session.fault_in(&self.arguments).map_or(Ok(self), |fault| Err(refuse(Status::Usage, &fault)))
    }

    fn shrink(flags: &Flags, name: String, source: String) -> Result<Recorded, Status> {
        let (request, arguments) = (Request { source, pipeline: flags.pipeline.to_string() }, flags.arguments());
        let mut shrinker = Shrinker::with_files(&request, &arguments, &flags.files).map_err(|why| {
            match Session::run_with_files(&request, &flags.files).fault_in(&arguments) {
                Some(fault) => refuse(Status::Usage, &fault),
                None => refuse(Status::Failed, &format!("cannot reduce: {why}")),
            }
        })?;
        progress::shrink(&mut shrinker);
        let (request, arguments) = (shrinker.best().clone(), shrinker.arguments().clone());
        Ok(Recorded {
            name,
            session: Session::run_with_files(&request, &flags.files),
            request,
            arguments,
            status: Status::Done,
        })
    }

    fn read_log(flags: &Flags) -> Result<Recorded, Status> {
        if !flags.pipeline.is_empty() {
            return Err(refuse(Status::Usage, "`--read-dump` shows the passes of the log, and runs none"));
        }
        let (mut reader, mut kept) = (LogReader::default(), Vec::new());
        let name = read_in_chunks(flags.input_file(), |chunk| {
            reader.feed(chunk);
            if flags.link.is_some() && kept.len() <= MAX_STATE_BYTES {
                kept.extend_from_slice(chunk);
            }
        })?;
        if kept.len() > MAX_STATE_BYTES {
            return Err(too_large_for_a_link());
        }
        let source = read_text(kept).unwrap_or_default();
        // A log of one dump looks like a program, so its link has to say what it is.
        let pipeline = if is_dump_log(&source) { "" } else { READ_DUMP }.to_owned();
        Ok(Recorded::reported(flags, name, Request { source, pipeline }, reader.finish()))
    }
}

/// What several parts gave, with a marker between one and the next as in the IR.
pub fn join_parts(parts: impl IntoIterator<Item = (String, Status)>) -> (String, Status) {
    let join = |(text, status): (String, Status), (more, next): (String, Status)| {
        (text + PART_MARKER + "\n" + &more, status.and(next))
    };
    parts.into_iter().reduce(join).unwrap_or((String::new(), Status::Done))
}

pub fn too_large_for_a_link() -> Status {
    refuse(Status::Failed, &format!("a link holds {} MiB at most; open the file in the page", MAX_STATE_BYTES >> 20))
}

/// The input, for a flag whose output holds one program.
pub fn one_program(flags: &Flags) -> Result<InputFile, Status> {
    let InputFile { name, text } = InputFile::read(flags.input_file(), flags.part, &flags.files)?;
    let is_log = flags.pipeline.is_empty() && is_dump_log(&text);
    if is_log && flags.reduce && flags.tool.is_none() {
        let message =
            format!("{name} is a log of IR dumps, so `--reduce` needs the `--tool` that runs the pass at fault");
        return Err(refuse(Status::Usage, &message));
    }
    let takers = [(flags.reduce, "--reduce"), (flags.export.is_some(), "--export"), (flags.tool.is_some(), "--tool")];
    let taker = takers.into_iter().find(|&(is_given, _)| is_given && !is_log);
    if let Some((_, flag)) = taker.filter(|_| is_markdown(&text) && parts_of(&text, "").len() > 1) {
        let count = parts_of(&text, PART_MARKER).len();
        let message = format!("`{flag}` takes one program, and {name} has {count}; choose one with `--part=N`");
        return Err(refuse(Status::Usage, &message));
    }
    // These outputs hold the part alone, so their places count from its own first line.
    let text = if flags.part.is_some() { text.trim_start_matches('\n').to_owned() } else { text };
    let text = if flags.tool.is_some() { pairs::tool_input(flags, &name, text)? } else { text };
    Ok(InputFile { name, text })
}
