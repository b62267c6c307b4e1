//! Reads the folder that `--mlir-print-ir-tree-dir` writes as the log that it stands for.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use backview::playground::read_text;
use walkdir::WalkDir;

const HEADER_END: &str = " //----- //";

/// The dumps in `folder`, one after another, of which `limit` bytes are read at most.
pub fn read_folder(folder: &Path, limit: usize) -> io::Result<String> {
    let mut dumps = Vec::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        dumps.extend(
            place_of(entry.path()).filter(|_| entry.file_type().is_file()).map(|place| (place, entry.into_path())),
        );
    }
    if dumps.is_empty() {
        return Err(io::Error::other("it is a folder, and holds no dump of `--mlir-print-ir-tree-dir`"));
    }
    dumps.sort();
    let mut log = String::new();
    for (place, path) in dumps {
        let mut bytes = Vec::new();
        let room = limit.saturating_sub(log.len()) as u64;
        std::fs::File::open(&path)?.take(room).read_to_end(&mut bytes)?;
        let text = read_text(bytes).map_err(|why| io::Error::other(format!("{}: {why}", path.display())))?;
        // The folders tell namesakes apart, which a header alone does not.
        let op = place[1..].iter().map(|(folder, _)| folder.to_string_lossy()).collect::<Vec<_>>().join("/");
        let is_named = op.is_empty() || text.lines().next().is_some_and(|header| header.contains(" ('"));
        log += &if is_named {
            text
        } else {
            text.replacen(HEADER_END, &format!(" ('op' operation: {op}){HEADER_END}"), 1)
        };
        log += "\n\n";
    }
    Ok(log)
}

/// Each op around a dump, outermost first, with the number of that op's latest dump. A file called `2_8_cse.mlir` is dump
/// 8 of its own op, and follows dump 2 of the op around it. So places sort in an order in which the passes may have run.
fn place_of(file: &Path) -> Option<Vec<(PathBuf, u64)>> {
    let name = file.file_name()?.to_str()?.strip_suffix(".mlir")?;
    let counts: Vec<u64> = name.split('_').map_while(|count| count.parse().ok()).collect();
    let folders = file.ancestors().skip(1).map(|folder| PathBuf::from(folder.file_name().unwrap_or_default()));
    let mut place: Vec<_> = folders.zip(counts.into_iter().rev()).collect();
    place.reverse();
    Some(place).filter(|place| !place.is_empty())
}
