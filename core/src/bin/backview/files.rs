//! Reading the input and writing the output, with a plain message for whatever the system refuses.

use std::fs;
use std::io::{self, Read, Write};
use std::path::Path;

use backview::playground::{MAX_INPUT_BYTES, read_text};

use crate::Status;
use crate::terminal::{complain, refuse};

const CHUNK_BYTES: u64 = 1 << 20;

pub struct Input {
    /// As diagnostics and locations spell it.
    pub name: String,
    pub text: String,
}

pub fn read_input(path: Option<&Path>) -> Result<Input, Status> {
    let (name, bytes) = read_bytes(path)?;
    let text = read_text(bytes).map_err(|why| fail(format!("{name}:1:1: error: {why}")))?;
    Ok(Input { name, text })
}

fn read_bytes(path: Option<&Path>) -> Result<(String, Vec<u8>), Status> {
    let mut bytes = Vec::new();
    let name = read_with(path, |input| input.read_to_end(&mut bytes).map(drop))?;
    Ok((name, bytes))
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
    let (name, outcome) = match path.filter(|path| *path != "-") {
        Some(path) => (path.display().to_string(), fs::File::open(path).and_then(|mut file| read(&mut file))),
        None => ("<stdin>".to_owned(), read(&mut io::stdin())),
    };
    outcome.map_err(|error| refuse(Status::Failed, &format!("cannot read {name}: {error}")))?;
    Ok(name)
}

/// Writes what a run with `status` gave, and returns that status unless writing fails.
pub fn write_output(path: Option<&Path>, text: &str, status: Status) -> Result<Status, Status> {
    let written = match path {
        // What a failed run did get done is worth seeing, but not worth overwriting a file for.
        Some(_) if status == Status::Failed => Ok(()),
        Some(path) => replace_file(path, text),
        None => io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush()),
    };
    report_write(written, path, status)
}

/// `status`, unless writing to `path`, or else to standard output, has failed.
pub fn report_write(written: io::Result<()>, path: Option<&Path>, status: Status) -> Result<Status, Status> {
    let name = path.map_or("standard output".into(), Path::to_string_lossy);
    written.map(|()| status).map_err(|error| refuse(Status::Failed, &format!("cannot write {name}: {error}")))
}

/// Writes beside the file and then renames, so that it is never seen, or left, half written.
fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // A device, a pipe or a link to nowhere cannot be replaced, only written to.
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return fs::write(path, text);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create_new(draft))?;
    draft.as_file_mut().write_all(text.as_bytes())?;
    if let Some(old) = old {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.persist(&path)?;
    Ok(())
}

fn fail(message: String) -> Status {
    complain(&(message + "\n"));
    Status::Failed
}
