//! The file tests, as material for other tests.

use walkdir::WalkDir;

/// Each part of each `.mlir` file under the project's `tests/`, valid or not, without its comments.
pub fn test_programs() -> Vec<String> {
    let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests")).sort_by_file_name().into_iter();
    let paths = files.map(|file| file.unwrap().into_path()).filter(|it| it.extension().is_some_and(|it| it == "mlir"));
    let code = |part: &str| part.split_inclusive('\n').filter(|line| !line.trim_start().starts_with("//")).collect();
    let parts = |text: String| text.split("// -----").map(code).collect::<Vec<String>>();
    paths.flat_map(|path| parts(std::fs::read_to_string(path).unwrap())).filter(|it| !it.trim().is_empty()).collect()
}
