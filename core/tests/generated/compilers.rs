//! Compiling C and C++ with GCC and with Clang, optimized and with no flag that changes what the text means.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::support::{Output, is_installed, output_of};

/// Each compiler's command for C, and for C++.
pub const COMPILERS: [[&str; 2]; 2] = [["gcc", "g++"], ["clang-22", "clang++-22"]];

/// The flags of one way to build a program, after `-O2 -march=native`.
pub type Build = &'static [&'static str];

const UBSAN: Build = &["-fsanitize=undefined,float-cast-overflow", "-fno-sanitize-recover=all"];
pub const SANITIZED: &[Build] = &[UBSAN];
/// UBSan's checks keep some optimizations from happening, so this builds without them too.
pub const ALL_BUILDS: &[Build] = &[UBSAN, &[]];

pub fn are_installed() -> bool {
    COMPILERS.as_flattened().iter().all(|compiler| is_installed(compiler))
}

pub struct Program {
    folder: TempDir,
    /// How it was built.
    pub command: String,
}

impl Program {
    pub fn run(&self, arguments: &[&str]) -> Output {
        output_of(Command::new(self.folder.path().join("program")).args(arguments), "")
    }
}

/// Both compilers accept `text`, which declares all that it uses and mixes up no pointers.
pub fn assert_compiles(text: &str, is_cpp: bool, context: &str) {
    let strict = ["-Werror=implicit-function-declaration", "-Werror=incompatible-pointer-types"];
    let flags = if is_cpp { &["-x", "c++"][..] } else { &[&["-x", "c"][..], &strict].concat() };
    for compiler in COMPILERS.map(|commands| commands[usize::from(is_cpp)]) {
        let output = output_of(Command::new(compiler).args(flags).args(["-fsyntax-only", "-"]), text);
        assert_eq!(output.status, 0, "{compiler}: {}\n{context}", output.stderr);
    }
}

/// One program for each compiler and each of `builds`. The first of `files` is C++ if `is_cpp`, and the rest are C.
pub fn build(files: &[&str], is_cpp: bool, builds: &[Build], context: &str) -> Vec<Program> {
    let build_with = |compiler: &str, flags: Build| {
        let (folder, mut command) = (tempfile::tempdir().unwrap(), Command::new(compiler));
        command.current_dir(folder.path()).args(["-O2", "-march=native"]).args(flags);
        for (number, text) in files.iter().enumerate() {
            fs::write(folder.path().join(number.to_string()), text).unwrap();
            command.args(["-x", if is_cpp && number == 0 { "c++" } else { "c" }, &number.to_string()]);
        }
        let output = output_of(command.args(["-lm", "-o", "program"]), "");
        assert_eq!(output.status, 0, "{compiler}: {}\n{context}", output.stderr);
        Program { folder, command: format!("{compiler} {}", flags.join(" ")) }
    };
    let compilers = COMPILERS.into_iter().map(|commands| commands[usize::from(is_cpp)]);
    compilers.flat_map(|compiler| builds.iter().map(move |flags| build_with(compiler, flags))).collect()
}

/// Each build of `files` ends well, and prints `expected`.
pub fn assert_prints(files: &[&str], is_cpp: bool, expected: &str, context: &str) {
    for program in build(files, is_cpp, ALL_BUILDS, context) {
        let Output { status, stdout, stderr } = program.run(&[]);
        assert_eq!((status, stdout.trim()), (0, expected), "{}: {stderr}\n{context}", program.command);
    }
}
