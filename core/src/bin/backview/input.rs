//! Reads the input, with a plain message for whatever the system refuses.

use std::fs;
use std::io::{self, IsTerminal, Read};
use std::path::Path;
use std::sync::OnceLock;

use backview::playground::page::{Part, bytecode_to_text, is_bytecode, parts_of};
use backview::playground::{Files, MAX_INPUT_BYTES, PART_MARKER, read_text};

use crate::log_folder::read_folder;
use crate::progress;
use crate::status::Status;
use crate::terminal::{complain, printable, refuse};

const CHUNK_BYTES: u64 = 1 << 20;

static KEPT_INPUT: OnceLock<Vec<u8>> = OnceLock::new();

pub struct InputFile {
    /// As diagnostics and locations spell it.
    pub name: String,
    pub text: String,
}

impl InputFile {
    /// Reads the file at `path`, or else standard input. Given a `part`, counted from 1, the text is only that.
    pub fn read(path: Option<&Path>, part: Option<usize>, files: &Files) -> Result<InputFile, Status> {
        let (name, bytes) = read_bytes(path)?;
        InputFile::decode(name, bytes, part, files)
    }

    /// Bytecode becomes its text, for which it may need the dialects of `files`.
    pub fn decode(name: String, bytes: Vec<u8>, part: Option<usize>, files: &Files) -> Result<InputFile, Status> {
        let (text, place) = match is_bytecode(&bytes) {
            true => (bytecode_to_text(&bytes, files), ""),
            false => (read_text(bytes), ":1:1"),
        };
        let text = text.map_err(|why| {
            complain(&format!("{name}{place}: error: {}\n", printable(&why)));
            Status::Failed
        })?;
        let Some(number) = part else { return Ok(InputFile { name, text }) };
        let parts = parts_of(&text, PART_MARKER);
        let missing = || refuse(Status::Usage, &format!("there is no part {number}: {name} has {}", parts.len()));
        let text = at_its_line(number.checked_sub(1).and_then(|index| parts.get(index)).ok_or_else(missing)?);
        Ok(InputFile { name, text })
    }
}

/// The name and the contents of the file at `path`, or else of standard input.
pub fn read_bytes(path: Option<&Path>) -> Result<(String, Vec<u8>), Status> {
    let size = path.and_then(|path| path.metadata().ok()).map_or(0, |file| file.len());
    let mut bytes = Vec::with_capacity(if size <= MAX_INPUT_BYTES as u64 { size as usize } else { 0 });
    Ok((read_with(path, |input| input.read_to_end(&mut bytes).map(drop))?, bytes))
}

/// Lets standard input be read more than once.
pub fn keep_standard_input() -> Result<(), Status> {
    let (_, bytes) = read_bytes(None)?;
    KEPT_INPUT.get_or_init(|| bytes);
    Ok(())
}

/// The text of a part after as many empty lines as precede it, so that places in it are those in the file.
pub fn at_its_line(part: &Part) -> String {
    "\n".repeat(part.line as usize - 1) + &part.source
}

/// Returns the input's name.
pub fn read_in_chunks(path: Option<&Path>, mut take: impl FnMut(&[u8])) -> Result<String, Status> {
    read_with(path, |input| {
        let mut chunk = Vec::new();
        while input.take(CHUNK_BYTES).read_to_end(&mut chunk)? > 0 {
            take(&chunk);
            chunk.clear();
        }
        Ok(())
    })
}

fn read_with(path: Option<&Path>, read: impl FnOnce(&mut dyn Read) -> io::Result<()>) -> Result<String, Status> {
    // A device or a pipe may never end.
    let read = |input: &mut dyn Read| {
        let mut limited = input.take(MAX_INPUT_BYTES as u64 + 1);
        read(&mut limited)?;
        let too_large = || format!("it is larger than {} MiB, which is the limit", MAX_INPUT_BYTES >> 20);
        if limited.limit() > 0 { Ok(()) } else { Err(io::Error::other(too_large())) }
    };
    if path.is_some() || !io::stdin().is_terminal() {
        progress::start();
    }
    let (name, outcome) = match path {
        Some(path) if path.is_dir() => {
            let log = read_folder(path, MAX_INPUT_BYTES + 1);
            (path.display().to_string(), log.and_then(|log| read(&mut log.as_bytes())))
        }
        Some(path) => (path.display().to_string(), fs::File::open(path).and_then(|mut file| read(&mut file))),
        None => match KEPT_INPUT.get() {
            Some(kept) => ("<stdin>".to_owned(), read(&mut kept.as_slice())),
            None => ("<stdin>".to_owned(), read(&mut io::stdin())),
        },
    };
    outcome.map_err(|error| refuse(Status::Failed, &format!("cannot read {name}: {error}")))?;
    progress::start();
    Ok(name)
}

/// The text of a file that another includes. The error says why there is none.
pub fn read_included(path: &Path) -> Result<String, String> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(MAX_INPUT_BYTES as u64).read_to_end(&mut bytes));
    read.map_err(|error| error.to_string()).and_then(|_| read_text(bytes))
}
