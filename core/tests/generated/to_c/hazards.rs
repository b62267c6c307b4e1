//! The programs of `tests/c/hazards`, for which the plainest C is wrong. Each is linked with the C in its `// DRIVER:`
//! lines, and must print its `// PRINTS:` line.

use std::fs;
use std::path::Path;

use super::{c_file, preset};
use crate::compilers;

const HEADERS: &str = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n#include <stdio.h>\n";

#[test]
fn each_hazard_gives_its_right_answer() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/c/hazards");
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().is_some_and(|it| it == "mlir")).collect();
    assert!(!paths.is_empty());
    for path in paths.iter().filter(|_| compilers::are_installed()) {
        let source = fs::read_to_string(path).unwrap();
        let lines = |prefix| source.lines().filter_map(|line| line.strip_prefix(prefix)).collect::<Vec<_>>().join("\n");
        let (driver, expected) = (format!("{HEADERS}{}\n", lines("// DRIVER: ")), lines("// PRINTS: "));
        // The passes of the file's own test come first.
        let passes = lines("// RUN: backview %s ").lines().next().unwrap().replace(" --mlir-to-cpp=file", "");
        for pipeline in [passes, preset()] {
            let (file, is_cpp) = c_file(&source, &pipeline);
            let context = format!("{}, {pipeline}\n{file}", path.display());
            compilers::assert_prints(&[&file, &driver], is_cpp, &expected, &context);
        }
    }
}
