//! Runs the user's own tool in place of a pipeline: it gets a program on standard input, and prints what it makes of it.

use std::io::{Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use backview::playground::page::{bytecode_to_text, is_bytecode};
use backview::playground::{MAX_INPUT_BYTES, read_text};

/// How long the first run may take.
const PATIENCE: Duration = Duration::from_secs(600);
/// A later run has a smaller program, so one that takes this many times as long as the first is taken to hang.
const SLOWDOWN: u32 = 20;
const LEAST_PATIENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct Tool {
    pub command: String,
    words: Vec<String>,
    first_run: OnceLock<Duration>,
}

/// Why a tool gave no program.
pub enum Fault {
    /// It could not be started, or did not end.
    NoAnswer(String),
    /// It failed, and this is the line of what it said that tells how.
    Failed(String),
}

impl Tool {
    /// The command is split into words as a shell would, but no shell runs it.
    pub fn parse(command: &str) -> Result<Tool, &'static str> {
        let words =
            shlex::split(command).filter(|words| !words.is_empty()).ok_or("it is empty, or a quote is not closed")?;
        Ok(Tool { command: command.to_owned(), words, first_run: OnceLock::new() })
    }

    pub fn run(&self, program: &str) -> Result<String, Fault> {
        let (name, start) = (&self.words[0], Instant::now());
        let patience = self.first_run.get().map_or(PATIENCE, |first| LEAST_PATIENCE.max(*first * SLOWDOWN));
        let mut command = Command::new(name);
        command.args(&self.words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| Fault::NoAnswer(format!("cannot run {name}: {error}")))?;
        let Some((status, [output, errors])) = converse(&mut child, program, start + patience) else {
            _ = child.kill().and_then(|()| child.wait());
            return Err(Fault::NoAnswer(format!("{name} did not end within {} seconds", patience.as_secs())));
        };
        self.first_run.get_or_init(|| start.elapsed());
        if status.success() {
            let text =
                if is_bytecode(&output) { bytecode_to_text(&output, &Default::default()) } else { read_text(output) };
            return text.map_err(|why| Fault::NoAnswer(format!("cannot read what {name} printed: {why}")));
        }
        let errors = String::from_utf8_lossy(&errors);
        let telling = errors
            .lines()
            .find(|line| ["error", "Assertion", "ERROR", "UNREACHABLE"].iter().any(|word| line.contains(word)));
        Err(Fault::Failed(format!(
            "{name} failed with {status}{}",
            telling.map_or(String::new(), |line| format!(": {line}"))
        )))
    }
}

impl Fault {
    pub fn message(&self) -> &str {
        let (Fault::NoAnswer(message) | Fault::Failed(message)) = self;
        message
    }
}

/// How `child` ends and what it writes to each stream, unless `deadline` comes first. Each pipe has a thread, since a
/// full one would block the others.
fn converse(child: &mut Child, input: &str, deadline: Instant) -> Option<(ExitStatus, [Vec<u8>; 2])> {
    let (mut stdin, input) = (child.stdin.take()?, input.to_owned());
    thread::spawn(move || stdin.write_all(input.as_bytes()));
    let streams: [Box<dyn Read + Send>; 2] = [Box::new(child.stdout.take()?), Box::new(child.stderr.take()?)];
    let receivers = streams.map(|stream| {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            let mut bytes = Vec::new();
            _ = stream.take(MAX_INPUT_BYTES as u64).read_to_end(&mut bytes).map(|_| sender.send(bytes));
        });
        receiver
    });
    let [output, errors] = receivers.map(|it| it.recv_timeout(deadline.saturating_duration_since(Instant::now())).ok());
    while Instant::now() < deadline {
        match child.try_wait().ok()? {
            Some(status) => return Some((status, [output?, errors?])),
            None => thread::sleep(Duration::from_millis(1)),
        }
    }
    None
}
