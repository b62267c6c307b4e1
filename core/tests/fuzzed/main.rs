//! Replays the fuzzers' seeds and finds through the functions that the fuzz targets call.

#[path = "../../fuzz/src/lib.rs"]
mod fuzz;

use std::fs;
use std::panic::catch_unwind;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).sort_by_file_name().into_iter();
    let files: Vec<_> = entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file()).collect();
    assert!(!files.is_empty(), "{folder} is empty");
    files
}

#[test]
fn no_seed_or_find_fails() {
    let targets = [
        ("text", fuzz::text as fn(&[u8])),
        ("pipeline", fuzz::pipeline),
        ("link", fuzz::link),
        ("dump", fuzz::dump),
        ("tablegen", fuzz::tablegen),
        ("pdll", fuzz::pdll),
        ("bytecode", fuzz::bytecode),
    ];
    for (name, target) in targets {
        let mut failed = files(&format!("fuzz/seeds/{name}"));
        failed.retain(|path| catch_unwind(|| target(&fs::read(path).unwrap())).is_err());
        assert!(failed.is_empty(), "{failed:#?}");
    }
}

#[test]
fn the_mutator_changes_programs_and_many_stay_valid() {
    use backview::playground::{Request, Session};

    let source = fs::read_to_string(&files("../tests/add-out-parameter/inputs")[0]).unwrap();
    let mutate = |seed| {
        let mut buffer = format!("{source:4096}").into_bytes();
        let size = fuzz::mutate(&mut buffer, source.len(), seed)?;
        String::from_utf8(buffer[..size].to_vec()).ok()
    };
    let mutants = (0..300).filter_map(mutate).filter(|mutant| *mutant != source);
    let is_valid = |source| Session::run(&Request { source, pipeline: String::new() }).succeeded();
    let (valid, invalid): (Vec<_>, Vec<_>) = mutants.map(is_valid).partition(|&is_valid| is_valid);
    assert!(valid.len() > 20 && invalid.len() > 20, "{} valid, {} invalid", valid.len(), invalid.len());
}
