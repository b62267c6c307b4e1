//! Bytecode, held against mlir-opt in both directions, and damaged in every way that one byte can.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use backview::playground::page::bytecode_to_text;
use backview::playground::{Selection, Side};

use super::{BACKVIEW, MLIR_OPT, TWO_FUNCTIONS, is_installed, run};

const ENCODINGS: &str = include_str!("../../../tests/syntax/inputs/encodings.mlir");
const ALL_OF_IT: [&str; 2] = ["--mlir-print-op-generic", "--mlir-print-debuginfo"];

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// What `tool` prints for `input`, or else its errors.
fn try_tool(tool: &str, flags: &[&str], input: &[u8]) -> Result<Vec<u8>, String> {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, input).unwrap();
    let mut command = Command::new(tool);
    let output =
        command.arg("--allow-unregistered-dialect").args(flags).stdin(file.reopen().unwrap()).output().unwrap();
    if output.status.success() { Ok(output.stdout) } else { Err(String::from_utf8_lossy(&output.stderr).into()) }
}

fn bytecode(tool: &str, flags: &[&str], input: &[u8]) -> Vec<u8> {
    try_tool(tool, &[flags, &["--emit-bytecode"]].concat(), input).unwrap()
}

fn text(tool: &str, flags: &[&str], input: &[u8]) -> String {
    String::from_utf8(try_tool(tool, flags, input).unwrap()).unwrap()
}

fn open(file: &[u8]) -> Result<String, String> {
    bytecode_to_text(file, &Default::default())
}

#[test]
fn each_version_reads_as_it_does_in_mlir() {
    for version in (0..=6).filter(|_| is_installed(MLIR_OPT)) {
        let file = bytecode(MLIR_OPT, &[&format!("--emit-bytecode-version={version}")], ENCODINGS.as_bytes());
        assert_eq!(text(BACKVIEW, &ALL_OF_IT, &file), text(MLIR_OPT, &ALL_OF_IT, &file), "version {version}");
    }
}

#[test]
fn mlir_reads_each_encoding_that_we_write() {
    let (file, wanted) =
        (bytecode(BACKVIEW, &[], ENCODINGS.as_bytes()), text(BACKVIEW, &ALL_OF_IT, ENCODINGS.as_bytes()));
    assert_eq!(text(BACKVIEW, &ALL_OF_IT, &file), wanted);
    if is_installed(MLIR_OPT) {
        assert_eq!(text(MLIR_OPT, &ALL_OF_IT, &file), wanted);
    }
}

/// The tests of the dialects have every op, so this holds each definition's properties against MLIR's.
#[test]
fn the_properties_of_each_op_lie_as_in_mlir() {
    let mut program = String::new();
    for entry in fs::read_dir(in_project("tests/dialects")).unwrap().filter(|_| is_installed(MLIR_OPT)) {
        let (path, flags) = (entry.unwrap().path(), ["--split-input-file", "--mlir-print-local-scope", ALL_OF_IT[0]]);
        let source = fs::read_to_string(&path).unwrap_or_default();
        if source.starts_with("// RUN: backview") && !source.contains("// DIFFERS: ") && !source.contains("expected-") {
            let parts = text(BACKVIEW, &flags, source.as_bytes());
            // The bodies of named ops on complex numbers hold ops whose properties are not known.
            let parts = parts.split("// -----").filter(|part| !part.contains("\"complex."));
            program.extend(parts.map(|part| format!("module {{\n{part}}}\n")));
        }
    }
    if is_installed(MLIR_OPT) {
        assert!(program.contains("\"memref.subview\""));
        let [ours, theirs] = [BACKVIEW, MLIR_OPT].map(|tool| bytecode(tool, &[], program.as_bytes()));
        let wanted = text(MLIR_OPT, &ALL_OF_IT[..1], &theirs);
        for (reader, file) in [(BACKVIEW, theirs), (MLIR_OPT, ours)] {
            let printed = text(reader, &ALL_OF_IT[..1], &file);
            assert_eq!(printed.lines().zip(wanted.lines()).find(|(one, other)| one != other), None, "read by {reader}");
        }
    }
}

/// A value's uses are in the order in which they were parsed: those in a loop's body before that by the loop.
#[test]
fn the_order_of_uses_survives() {
    let file = bytecode(BACKVIEW, &[], ENCODINGS.as_bytes());
    assert_eq!(bytecode(BACKVIEW, &[], &file).len(), file.len());
    if is_installed(MLIR_OPT) {
        let theirs = bytecode(MLIR_OPT, &[], ENCODINGS.as_bytes());
        // An order that was lost on the way would leave the file shorter.
        assert_eq!(bytecode(MLIR_OPT, &[], &file).len(), theirs.len());
        assert_eq!(bytecode(MLIR_OPT, &[], &bytecode(BACKVIEW, &[], &theirs)).len(), theirs.len());
    }
}

#[test]
fn what_mlir_19_wrote_is_read() {
    let [source, file] =
        ["mlir", "mlirbc"].map(|end| fs::read(in_project(&format!("tests/syntax/inputs/release-19.{end}"))));
    assert_eq!(text(BACKVIEW, &[], &file.unwrap()), text(BACKVIEW, &[], &source.unwrap()));
}

#[test]
fn a_cut_or_damaged_file_is_refused_with_the_byte() {
    let file = fs::read(in_project("core/fuzz/seeds/bytecode/version-6")).unwrap();
    assert!(open(&file).unwrap().contains("loc(\"a.py\":1:2)"));
    for length in 4..file.len() {
        assert!(open(&file[..length]).unwrap_err().contains("(at byte "), "cut at {length}");
    }
    let damage = |at: usize| [&file[..at], &[file[at] ^ 1 << (at % 8)], &file[at + 1..]].concat();
    let errors: Vec<String> = (4..file.len()).step_by(3).filter_map(|at| open(&damage(at)).err()).collect();
    assert!(errors.len() > file.len() / 12);
    assert_eq!(errors.iter().find(|error| !error.contains("(at byte ")), None);
    assert!(open(b"ML\xefR\x0f\0").unwrap_err().contains("version 7"));
}

#[test]
fn an_encoding_of_another_dialect_is_named() {
    let cases = [
        ("\"t.op\"() : () -> !quant.uniform<i8:f32, 1.0>", "a type of the `quant` dialect"),
        (
            "func.func @f() { %0 = gpu.thread_id x\n return }",
            "`gpu.thread_id` are in an encoding of the `gpu` dialect's own",
        ),
    ];
    for (source, wanted) in cases.into_iter().filter(|_| is_installed(MLIR_OPT)) {
        let error = open(&bytecode(MLIR_OPT, &[], source.as_bytes())).unwrap_err();
        assert!(error.contains(wanted), "{error}");
    }
}

#[test]
fn a_session_gives_either_side_and_other_flags_take_bytecode() {
    let mut session = run(TWO_FUNCTIONS, "cse");
    let [before, after] = [Side::Before, Side::After].map(|side| session.bytecode(Selection::Pipeline, side).unwrap());
    assert_eq!([&before, &after].map(|file| open(file).unwrap().matches("arith.muli").count()), [3, 2]);
    assert!(text(BACKVIEW, &["--cse", "--check"], &before).starts_with("same"));
    let refusal = run("my.op", "").bytecode(Selection::Pipeline, Side::After).unwrap_err();
    assert!(refusal.starts_with("bytecode cannot be made for `my.op`"), "{refusal}");
}
