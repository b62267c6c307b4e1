//! `--dialect`, `--patterns` and `-I`: reads the files beside the program, and those that they include.

use std::path::{Path, PathBuf};

use backview::playground::{File, FileKind, Files};

use crate::flags::Flags;
use crate::input::{InputFile, read_included};
use crate::output::overwrites_input;
use crate::status::Status;
use crate::terminal::{Terminal, refuse};

/// What is wrong inside the files is reported by the run that uses them.
pub fn load(flags: &Flags) -> Result<Files, Status> {
    let dialects = flags.dialect.iter().map(|path| (path, FileKind::TableGen, "`--dialect` takes a `.td` file"));
    let patterns = flags.patterns.iter().map(|path| (path, FileKind::Pdll, "`--patterns` takes a `.pdll` file"));
    let mut given: Vec<File> = Vec::new();
    for (path, kind, rule) in dialects.chain(patterns) {
        let file = read(flags, path)?;
        if file.kind() != Some(kind) {
            return Err(refuse(Status::Usage, &format!("{rule}, and {} is none", file.name)));
        } else if !given.contains(&file) {
            given.push(file);
        }
    }
    Ok(Files::load_with(&given, &|name, from| find(flags, name, from)))
}

/// What `--dump-records` prints.
pub fn records(flags: &Flags) -> Result<String, Status> {
    let file = read(flags, flags.dialect.last().expect("the flag requires a dialect"))?;
    let json = Files::records_as_json(&file, &|name, from| find(flags, name, from)).map_err(|files| {
        files.diagnostics().iter().for_each(|said| Terminal::new(&file.name).with_files(&files).report(said, ""));
        Status::Failed
    })?;
    Ok(json + "\n")
}

fn read(flags: &Flags, path: &Path) -> Result<File, Status> {
    if overwrites_input(flags.output_file(), Some(path)) {
        return Err(refuse(
            Status::Usage,
            &format!("`-o` names {}, which is an input; write to another file", path.display()),
        ));
    }
    InputFile::read(Some(path), None, &flags.files).map(|InputFile { name, text }| File { name, text })
}

/// Looks beside the including file, in the working directory and in each `-I`. Failing that, the name may start at a
/// folder above the including file, or be that of its neighbour in a project that is laid out otherwise.
fn find(flags: &Flags, name: &str, from: &str) -> Result<Option<File>, String> {
    let beside = Path::new(from).parent().unwrap_or(Path::new(""));
    let whole = std::path::absolute(from).unwrap_or_default();
    let named = [beside, Path::new("")].into_iter().chain(flags.include.iter().map(PathBuf::as_path));
    let neighbour =
        Path::new(name).file_name().filter(|&short| !name.starts_with("mlir/I") && Some(short) != whole.file_name());
    let paths = named.chain(whole.ancestors().skip(2)).map(|folder| folder.join(name));
    let mut paths = paths.chain(neighbour.map(|short| beside.join(short)));
    let Some(path) = paths.find(|path| path.is_file()) else { return Ok(None) };
    if overwrites_input(flags.output_file(), Some(&path)) {
        return Err("`-o` names it, and would overwrite it".to_owned());
    }
    read_included(&path).map(|text| Some(File { name: path.display().to_string(), text }))
}
