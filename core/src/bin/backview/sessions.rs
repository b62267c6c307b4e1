//! Runs the input into sessions, for the flags that need more than the final IR.

use backview::playground::link::MAX_STATE_BYTES;
use backview::playground::page::{Part, every_part, is_dump_log, is_markdown, join_pair, parts_of};
use backview::playground::{Arguments, LogReader, PART_MARKER, READ_DUMP, Request, Session, Shrinker, read_text};

use crate::flags::Flags;
use crate::input::{InputFile, at_its_line, read_in_chunks};
use crate::status::Status;
use crate::terminal::{Terminal, refuse};

/// A program or a log that has been run, and whose diagnostics have been reported.
pub struct Recorded {
    /// What diagnostics call the input.
    pub name: String,
    pub request: Request,
    /// The user's arguments, as they fit `request`.
    pub arguments: Arguments,
    pub session: Session,
    pub status: Status,
}

impl Recorded {
    /// One for each block of Markdown and each part that `--split-input-file` cuts, or else one for all of the input.
    pub fn each_part(flags: &Flags) -> Result<Vec<Recorded>, Status> {
        if flags.read_dump || flags.reduce {
            return Ok(vec![Recorded::single(flags)?]);
        }
        if flags.after.is_some() {
            return Recorded::each_pair(flags);
        }
        let InputFile { name, text } = InputFile::read(flags.input_file(), flags.part)?;
        let marker = flags.split_input_file.as_deref().unwrap_or_default();
        let is_whole = marker.is_empty() && !is_markdown(&text) || flags.pipeline.is_empty() && is_dump_log(&text);
        let parts = if is_whole { Vec::new() } else { parts_of(&text, marker) };
        let sources = if parts.len() > 1 { parts.iter().map(at_its_line).collect() } else { vec![text] };
        Ok(sources.into_iter().map(|source| Recorded::run(flags, &name, source)).collect())
    }

    /// For a flag whose output holds one program. A link may hold several, since the page offers them.
    pub fn single(flags: &Flags) -> Result<Recorded, Status> {
        if flags.read_dump {
            return Recorded::read_log(flags);
        }
        if flags.after.is_some() {
            let several = |all: Vec<_>| format!("the files have {} parts; choose one with `--part=N`", all.len());
            let [pair] = Recorded::each_pair(flags)?.try_into().map_err(|all| refuse(Status::Usage, &several(all)))?;
            return Recorded::with_fitting_arguments(pair);
        }
        let InputFile { name, text } = InputFile::read(flags.input_file(), flags.part)?;
        if flags.reduce || flags.export.is_some() {
            require_one_program(flags, &name, &text)?;
        }
        // These outputs hold the part alone, so their places count from its own first line.
        let text = if flags.part.is_some() { text.trim_start_matches('\n').to_owned() } else { text };
        if flags.reduce {
            return Recorded::shrink(flags, name, text);
        }
        Recorded::run(flags, &name, text).with_fitting_arguments()
    }

    fn with_fitting_arguments(mut self) -> Result<Recorded, Status> {
        self.session.fault_in(&self.arguments).map_or(Ok(self), |fault| Err(refuse(Status::Usage, &fault)))
    }

    /// Each part of the first file, with the part of the second that has its number.
    fn each_pair(flags: &Flags) -> Result<Vec<Recorded>, Status> {
        let files =
            [InputFile::read(flags.input_file(), flags.part)?, InputFile::read(flags.after_file(), flags.part)?];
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

    fn compare(flags: &Flags, names: [&str; 2], [before, after]: [String; 2]) -> Recorded {
        let session = Session::compare(&before, &after);
        let request = Request { source: join_pair(&before, &after), pipeline: String::new() };
        // The session does not say which file a diagnostic is about, so each is read again on its own.
        if !session.outcome().diagnostics.is_empty() {
            names.into_iter().zip([before, after]).for_each(|(name, text)| _ = Recorded::run(flags, name, text));
        }
        let status = if session.succeeded() { Status::Done } else { Status::Failed };
        Recorded { name: names[0].to_owned(), request, arguments: flags.arguments(), session, status }
    }

    fn run(flags: &Flags, name: &str, source: String) -> Recorded {
        let request = Request { source, pipeline: flags.pipeline.to_string() };
        let session = Session::run_named(name, &request);
        Recorded::reported(flags, name.to_owned(), request, session)
    }

    fn shrink(flags: &Flags, name: String, source: String) -> Result<Recorded, Status> {
        let (request, arguments) = (Request { source, pipeline: flags.pipeline.to_string() }, flags.arguments());
        let mut shrinker = Shrinker::with_arguments(&request, &arguments).map_err(|why| {
            match Session::run(&request).fault_in(&arguments) {
                Some(fault) => refuse(Status::Usage, &fault),
                None => refuse(Status::Failed, &format!("cannot reduce: {why}")),
            }
        })?;
        while shrinker.advance() {}
        let (request, arguments) = (shrinker.best().clone(), shrinker.arguments().clone());
        Ok(Recorded { name, session: Session::run(&request), request, arguments, status: Status::Done })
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

    fn reported(flags: &Flags, name: String, request: Request, session: Session) -> Recorded {
        let mut terminal = Terminal::new(&name);
        session.outcome().diagnostics.iter().for_each(|said| terminal.report(said, &request.source));
        // A pass that failed in a log is no failure of ours.
        let is_done = if request.is_log() { session.outcome().ran } else { session.succeeded() };
        let status = if is_done { Status::Done } else { Status::Failed };
        Recorded { name, request, arguments: flags.arguments(), session, status }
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

fn require_one_program(flags: &Flags, name: &str, text: &str) -> Result<(), Status> {
    let flag = if flags.reduce { "--reduce" } else { "--export" };
    if flags.pipeline.is_empty() && is_dump_log(text) {
        return Err(refuse(Status::Usage, &format!("`{flag}` takes a program, and {name} is a log of IR dumps")));
    }
    if is_markdown(text) && parts_of(text, "").len() > 1 {
        let count = parts_of(text, PART_MARKER).len();
        let message = format!("`{flag}` takes one program, and {name} has {count}; choose one with `--part=N`");
        return Err(refuse(Status::Usage, &message));
    }
    Ok(())
}
