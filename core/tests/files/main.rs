//! Runs each `.mlir` file under the project's `tests/` as its `// RUN:` lines say. `docs/testing.md` has the rules.

mod mlir;
mod run_line;
#[path = "../support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::{env, fs};

use imara_diff::{Algorithm, BasicLineDiffPrinter, Diff, InternedInput, UnifiedDiffConfig};
use libtest_mimic::{Arguments, Failed, Trial};
use walkdir::WalkDir;

use run_line::RunLine;

/// Folders whose `.mlir` files are data for other tests.
const DATA_FOLDERS: [&str; 3] = ["browser", "inputs", "reference"];

fn main() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests");
    let has_mlir = support::is_installed(support::MLIR_OPT);

    let mut trials = Vec::new();
    for path in test_files(&root) {
        let name = path.strip_prefix(&root).unwrap().display().to_string();
        let file = path.clone();
        trials.push(Trial::test(name.clone(), move || check_output(&file)));
        if !fs::read_to_string(&path).unwrap().contains("// DIFFERS: ") {
            trials.push(Trial::test(name + " (MLIR)", move || mlir::compare(&path)).with_ignored_flag(!has_mlir));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn test_files(root: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter();
    let paths = entries.filter_entry(|entry| !DATA_FOLDERS.iter().any(|folder| entry.file_name() == *folder));
    paths.map(|entry| entry.unwrap().into_path()).filter(|path| path.extension().is_some_and(|it| it == "mlir"))
}

/// Holds what the RUN lines print, standard error included, against the `.out` file beside the test.
fn check_output(path: &Path) -> Result<(), Failed> {
    let runs = RunLine::read_all(path)?;
    let mut printed = String::new();
    for run in &runs {
        let output = run.backview(&["--verify-each-rewrite"]);
        if output.status != run.expected_status {
            return Err(format!("exit status {}, not {}\n{}", output.status, run.expected_status, output.stderr).into());
        }
        printed.extend((output.stderr + &output.stdout).split_inclusive('\n').map(without_input_count));
    }

    let expected_path = path.with_extension("out");
    let expected = fs::read_to_string(&expected_path);
    if expected.is_err() && runs.iter().all(|run| run.has_flag("verify-diagnostics")) {
        return Ok(());
    }
    if env::var_os("BLESS").is_some() {
        return Ok(fs::write(expected_path, printed)?);
    }
    let expected = expected.map_err(|error| format!("{}: {error}; BLESS=1 writes it", expected_path.display()))?;
    same_text("the .out file", &expected, &printed)
}

/// How many inputs a budget pays for changes with the cost of any instruction, so only a small count is kept.
fn without_input_count(line: &str) -> String {
    let counted = line.split_once("same on ").and_then(|(start, rest)| Some((start, rest.split_once(" inputs")?)));
    match counted {
        Some((start, (count, end))) if count.parse().is_ok_and(|count: u32| count > 16) => {
            format!("{start}same on many inputs{end}")
        }
        _ => line.to_owned(),
    }
}

fn same_text(authority: &str, expected: &str, printed: &str) -> Result<(), Failed> {
    if expected == printed {
        return Ok(());
    }
    let input = InternedInput::new(expected, printed);
    let diff = Diff::compute(Algorithm::Histogram, &input);
    let printer = BasicLineDiffPrinter(&input.interner);
    let hunks = diff.unified_diff(&printer, UnifiedDiffConfig::default(), &input);
    Err(format!("--- {authority}\n+++ backview\n{hunks}").into())
}
