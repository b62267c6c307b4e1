//! Writes the output, with a plain message for whatever the system refuses.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::Path;

use same_file::Handle;

use crate::progress;
use crate::status::Status;
use crate::terminal::refuse;

/// Whether `output` is the file that is read, under any name. Without a path, the input is standard input.
pub fn overwrites_input(output: Option<&Path>, input: Option<&Path>) -> bool {
    let input = || input.map_or_else(|| Handle::stdin().ok(), regular_file);
    output.and_then(regular_file).is_some_and(|output| input() == Some(output))
}

/// Writes what a run with `status` gave, and returns that status unless writing fails.
pub fn write_output(path: Option<&Path>, bytes: &[u8], status: Status) -> Result<Status, Status> {
    progress::finish();
    let written = match path {
        // What a failed run did get done is worth seeing, but not worth overwriting a file for.
        Some(_) if status == Status::Failed => Ok(()),
        Some(path) => write_file(path, bytes),
        None => write_stream(io::stdout(), bytes),
    };
    report_write(written, path, status)
}

/// `status`, unless writing to `path`, or else to standard output, has failed.
pub fn report_write(written: io::Result<()>, path: Option<&Path>, status: Status) -> Result<Status, Status> {
    let name = path.map_or("standard output".into(), Path::to_string_lossy);
    written.map(|()| status).map_err(|error| refuse(Status::Failed, &format!("cannot write {name}: {error}")))
}

/// Opening a pipe to look at it could block, and writing to one destroys nothing, so only regular files have a handle.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

fn write_stream(mut stream: impl Write, bytes: &[u8]) -> io::Result<()> {
    stream.write_all(bytes).and_then(|()| stream.flush())
}

fn write_file(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A file that the shell has opened for us has a position, from which the shell goes on writing afterwards.
    match regular_file(path) {
        Some(file) if Handle::stdout().is_ok_and(|stream| stream == file) => write_stream(io::stdout(), bytes),
        Some(file) if Handle::stderr().is_ok_and(|stream| stream == file) => write_stream(io::stderr(), bytes),
        Some(_) if ["/dev/fd", "/proc/self/fd"].iter().any(|descriptors| path.starts_with(descriptors)) => {
            File::options().append(true).open(path)?.write_all(bytes)
        }
        Some(_) => overwrite(path, bytes),
        None if path.exists() => fs::write(path, bytes),
        None => fs::write(path, bytes).inspect_err(|_| _ = fs::canonicalize(path).and_then(fs::remove_file)),
    }
}

/// Writes into the file itself, which so keeps its links, its owner and its permissions. If the write fails, what it
/// has overwritten is put back. That takes no new space, because the file is cut short only after a success.
fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    let (old_length, mut old_start) = (file.metadata()?.len(), Vec::new());
    (&file).take(bytes.len() as u64).read_to_end(&mut old_start)?;
    let mut replace = |start: &[u8]| file.rewind().and_then(|()| file.write_all(start));
    let written = replace(bytes).inspect_err(|_| _ = replace(&old_start));
    let resized = file.set_len(if written.is_ok() { bytes.len() as u64 } else { old_length });
    written.and(resized)
}
