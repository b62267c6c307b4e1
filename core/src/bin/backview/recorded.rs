//! A session, with what the command line needs to report on it.

use backview::playground::page::join_pair;
use backview::playground::{Arguments, Request, Session};

use crate::flags::Flags;
use crate::progress;
use crate::status::Status;
use crate::terminal::Terminal;

/// A program, a pair or a log that has been run, and whose diagnostics have been reported.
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
    pub fn compare(flags: &Flags, names: [&str; 2], [before, after]: [String; 2]) -> Recorded {
        let session = Session::compare_with_files(&before, &after, &flags.files);
        let request = Request { source: join_pair(&before, &after), pipeline: String::new() };
        // The session does not say which file a diagnostic is about, so each is read again on its own.
        if !session.outcome().diagnostics.is_empty() {
            names.into_iter().zip([before, after]).for_each(|(name, text)| _ = Recorded::run(flags, name, text));
        }
        let status = if session.succeeded() { Status::Done } else { Status::Failed };
        Recorded { name: names[0].to_owned(), request, arguments: flags.arguments(), session, status }
    }

    pub fn run(flags: &Flags, name: &str, source: String) -> Recorded {
        let request = Request { source, pipeline: flags.pipeline.to_string() };
        progress::show(|| "Running the passes".to_owned());
        let session = Session::run_named_with_files(name, &request, &flags.files);
        Recorded::reported(flags, name.to_owned(), request, session)
    }

    pub fn reported(flags: &Flags, name: String, request: Request, session: Session) -> Recorded {
        let mut terminal = Terminal::new(&name).with_files(&flags.files);
        session.outcome().diagnostics.iter().for_each(|said| terminal.report(said, &request.source));
        // A pass that failed in a log is no failure of ours.
        let is_done = if request.is_log() { session.outcome().ran } else { session.succeeded() };
        let status = if is_done { Status::Done } else { Status::Failed };
        Recorded { name, request, arguments: flags.arguments(), session, status }
    }
}
