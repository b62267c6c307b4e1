//! The check of a log names the pass that changed behaviour, and claims nothing that the log does not show.

use std::fs;

use super::dumps::log_of;
use super::*;

const BEFORE: &str = "--mlir-print-ir-before-all";
const AFTER: &str = "--mlir-print-ir-after-all";

/// MLIR's `canonicalize` removes both casts, so the high bits survive.
const NARROWED: &str = "
memref.global \"private\" @offset : memref<index> = dense<1>
func.func private @narrow(%x: index) -> i8 {
  %narrow = arith.index_cast %x : index to i8
  return %narrow : i8
}
func.func @other(%x: i32) -> i32 {
  %a = arith.addi %x, %x : i32
  %b = arith.addi %x, %x : i32
  %r = arith.muli %a, %b : i32
  return %r : i32
}
func.func @f(%x: index) -> (index, i8) {
  %global = memref.get_global @offset : memref<index>
  %offset = memref.load %global[] : memref<index>
  %sum = arith.addi %x, %offset : index
  %called = call @narrow(%sum) : (index) -> i8
  %narrow = arith.index_cast %sum : index to i8
  %wide = arith.index_cast %narrow : i8 to index
  return %wide, %called : index, i8
}";

/// What `mlir-opt` writes to standard error, if it is installed.
fn real_log(source: &str, pipeline: &str, flags: &[&str]) -> Option<String> {
    let pipeline = format!("--pass-pipeline=builtin.module({pipeline})");
    let mut command = Command::new(crate::MLIR_OPT);
    command.args([&pipeline, "--mlir-disable-threading"]).args(flags);
    is_installed(crate::MLIR_OPT).then(|| output_of(&mut command, source).stderr)
}

/// The status of the check, and the title of the step that it blames.
fn blame(log: &str) -> (i32, String) {
    let output = backview(&["--check"], log);
    let line = output.stdout.lines().find(|line| line.starts_with("  blame: step"));
    (output.status, line.map_or("", |line| line.split_once(", ").unwrap().1).to_owned())
}

fn giving(name: &str, number: i32) -> String {
    format!("func.func @{name}() -> i32 {{\n  %0 = arith.constant {number} : i32\n  return %0 : i32\n}}")
}

fn module(name: &str, ops: &[&str]) -> String {
    let lines: String = ops.iter().flat_map(|op| op.lines()).map(|line| format!("  {line}\n")).collect();
    format!("{name} {{\n{lines}}}")
}

#[test]
fn the_pass_is_named_in_every_kind_of_log() {
    for flags in [
        &[AFTER][..],
        &[BEFORE],
        &[BEFORE, AFTER],
        &[AFTER, "--mlir-print-ir-module-scope"],
        &[AFTER, "--mlir-print-op-generic"],
        &[AFTER, "--mlir-print-debuginfo"],
        &[BEFORE, AFTER, "--mlir-print-ir-after-change"],
    ] {
        // The global is in no dump until the last, and the callee is in dumps of its own.
        let Some(log) = real_log(NARROWED, "func.func(cse,canonicalize,cse),symbol-dce", flags) else { return };
        assert_eq!(blame(&log), (3, "canonicalize".into()), "{flags:?}");
    }
}

#[test]
fn five_miscompiles_of_mlir_are_laid_on_their_passes() {
    let in_loop = |bounds: &str, ty: &str, body: &str| {
        format!(
            "func.func @f(%x: i8, %y: i8, %n: index) -> i8 {{\n{bounds}\n%one = arith.constant 1 : {ty}\n\
             %r = scf.for %i = %lb to %ub step %one iter_args(%acc = %x) -> i8 : {ty} {{\n{body}\n\
             %sum = arith.addi %acc, %v : i8\nscf.yield %sum : i8\n}}\nreturn %r : i8\n}}"
        )
    };
    let far =
        in_loop("%lb = arith.constant -100 : i8\n%ub = arith.constant 100 : i8", "i8", "%v = arith.addi %i, %y : i8");
    let bounds = "%lb = arith.constant 0 : i8\n%two = arith.constant 2 : i8\n%ub = arith.minui %y, %two : i8";
    let speculated = in_loop(bounds, "i8", "%v = arith.remui %x, %y : i8");
    let zeros = "func.func @f(%a: f32) -> f32 {\n%b = arith.negf %a : f32\n%r = arith.maximumf %a, %b : f32\nreturn %r : f32\n}";
    let switch = "func.func @f(%k: i32) -> index {\n%i = arith.index_castui %k : i32 to index\n\
        %big = arith.constant 4294967296 : index\n%j = arith.addi %i, %big : index\n\
        %r = scf.index_switch %j -> index\ncase 1 { scf.yield %i : index }\ndefault { scf.yield %big : index }\nreturn %r : index\n}";
    for (source, pass) in [
        (NARROWED, "canonicalize"),
        (&far, "canonicalize"),
        (&speculated, "loop-invariant-code-motion"),
        (zeros, "arith-expand"),
        (switch, "convert-scf-to-cf"),
    ] {
        let Some(log) = real_log(source, &format!("symbol-dce,func.func(cse,{pass}),cse"), &[AFTER]) else { return };
        assert_eq!(blame(&log), (3, pass.into()), "{source}");
    }
}

#[test]
fn the_inliner_and_its_nested_pipeline_are_told_apart() {
    // Only after inlining do the two casts meet.
    let source = NARROWED.replace("index_cast %narrow : i8", "index_cast %called : i8");
    let log = |flags: &[&str]| real_log(&source, "cse,inline,symbol-dce", flags);
    let Some(bracketed) = log(&[BEFORE, AFTER]) else { return };
    assert_eq!(blame(&bracketed), (3, "canonicalize".into()));
    assert_eq!(blame(&log(&[AFTER]).unwrap()), (3, "inline, with its canonicalize".into()));
    assert_eq!(blame(&log(&[BEFORE]).unwrap()), (3, "canonicalize".into()));
    assert_eq!(blame(&log(&[AFTER, "--mlir-print-ir-after-change"]).unwrap()).0, 3);

    // An inliner that puts the wrong value in place of a call.
    let caller = "func.func @f() -> i32 {\n  %0 = call @g() : () -> i32\n  return %0 : i32\n}";
    let (callee, wrong) = (giving("g", 1), giving("f", 2));
    let (first, last) = (module("module", &[&callee, caller]), module("module", &[&callee, &wrong]));
    let (start, end) = ("Before Canonicalizer (canonicalize)", "After Canonicalizer (canonicalize)");
    let nested = [(start, caller), (end, caller), (start, &wrong), (end, &wrong)];
    let dumps = [&[("Before Inliner (inline)", &*first)], &nested[..], &[("After Inliner (inline)", &last)]].concat();
    assert_eq!(blame(&log_of(&dumps)), (3, "inline".into()));
}

#[test]
fn a_pass_is_not_blamed_for_those_that_the_log_leaves_out() {
    let log = |flags: &[&str]| real_log(NARROWED, "cse,canonicalize,symbol-dce,cse", flags);
    let Some(only_cse) = log(&["--mlir-print-ir-after=cse"]) else { return };
    let output = backview(&["--check"], &only_cse);
    assert!(
        output.status == 4 && output.stdout.contains("cse, or a pass that is not in the log: unknown: `@f` differs"),
        "{}",
        output.stdout
    );

    let two = log(&["--mlir-print-ir-before=cse,symbol-dce", "--mlir-print-ir-after=cse,symbol-dce"]).unwrap();
    assert_eq!(blame(&two), (3, "passes that are not in the log".into()));
    assert!(!backview(&["--check"], &two).stdout.contains("blame: pass"));
}

#[test]
fn the_next_part_of_a_test_is_not_a_change() {
    let empty = || "// No function".to_owned();
    let parts = [empty(), giving("f", 1), giving("f", 2), empty(), giving("f", 4), giving("g", 3), empty()]
        .join("\n// -----\n");
    for pipeline in [
        "cse",
        "cse,canonicalize",
        "func.func(cse,canonicalize)",
        "func.func(cse),symbol-dce",
        "symbol-dce,func.func(cse)",
    ] {
        for (flags, status) in [(&[BEFORE, AFTER][..], 0), (&[AFTER], 4), (&[BEFORE], 4)] {
            let Some(log) = real_log(&parts, pipeline, &[flags, &["--split-input-file"]].concat()) else { return };
            assert_eq!(blame(&log), (status, String::new()), "{pipeline} {flags:?}");
        }
    }
    let log = real_log(&format!("{parts}\n// -----\n{NARROWED}"), "cse,canonicalize", &[AFTER, "--split-input-file"]);
    assert_eq!(blame(&log.unwrap()), (3, "canonicalize".into()));

    // The global of the second part is no change, though the dumps of its functions do not show it.
    let parts = format!("{}\n// -----\nmemref.global @g : memref<i32>\n{}", giving("f", 1), giving("f", 2));
    assert_eq!(
        blame(&real_log(&parts, "func.func(cse),symbol-dce", &[BEFORE, AFTER, "--split-input-file"]).unwrap()).0,
        0
    );
    // Under `--mlir-print-ir-after-change`, a part need not start with the first pass.
    let [one, two, three] = [1, 2, 3].map(|number| module("module", &[&giving("f", number)]));
    assert_eq!(blame(&log_of(&[("After A (a)", &one), ("After A (a)", &two), ("After B (b)", &two)])).0, 4);
    let other = module("module", &[&giving("g", 1)]);
    assert_eq!(blame(&log_of(&[("After C (c)", &other), ("After A (a)", &one), ("After B (b)", &three)])).0, 4);
}

#[test]
fn namesakes_in_two_modules_are_kept_apart() {
    let (one, two) = (giving("k", 1), giving("k", 2));
    let whole = module("module", &[&module("gpu.module @a", &[&one]), &module("gpu.module @b", &[&two])]);
    let (a, b, root) = ("After A (a)", "After B (b)", ("After Root (root)", &*whole));
    let in_turn = [(a, &*one), (b, &one), (a, &one), (a, &two), (b, &two), (a, &two)];
    let on_threads = [(a, &*one), (a, &two), (b, &two), (b, &one), (a, &one), (a, &two)];
    for dumps in [in_turn, on_threads] {
        let session = run(&log_of(&[&[root], &dumps[..]].concat()), "");
        assert!((2..=7).all(|step| session.step(step).unwrap().is_note));
        // Here the module comes last, so each function has a first dump.
        let session = run(&log_of(&[&dumps[..], &[root]].concat()), "");
        assert!((3..=6).all(|step| session.step(step).unwrap().is_note));
    }
    let wrong = giving("k", 7);
    assert_eq!(blame(&log_of(&[root, (a, &one), (b, &one), (a, &two), (b, &wrong)])), (3, "b".into()));
}

#[test]
fn only_what_the_log_shows_is_claimed() {
    let (one, foreign) = (giving("f", 1), "func.func @f() -> i32 {\n  %0 = my.own syntax\n  return %0 : i32\n}");
    let single = log_of(&[("After A (a)", &one)]);
    assert_eq!([&["--check"][..], &["--check", "--read-dump"]].map(|flags| backview(flags, &single).status), [4, 4]);
    assert_eq!(
        backview(&["--check"], &log_of(&[("Before A (a)", &one), ("After A (a)", &one)])).stdout,
        "same: no pass changes what can be run\n"
    );

    // A dump that cannot be read is in the way of its own steps alone.
    let (padded, two) = (one.replace("  return", "  %1 = arith.constant 0 : i1\n  return"), giving("f", 2));
    let other = foreign.replace("@f", "@other");
    let dumps = [&one, foreign, &one, &padded, &two].map(|function| module("module", &[&other, function]));
    let headers = ["After A (a)", "After B (b)", "After C (c)", "After D (d)", "After E (e)"];
    let log = log_of(&Vec::from_iter(headers.into_iter().zip(dumps.iter().map(String::as_str))));
    let output = backview(&["--check"], &log).stdout;
    let marks =
        output.lines().filter(|line| line.starts_with("step")).map(|line| line.split([' ', ':']).nth(4).unwrap());
    assert_eq!(Vec::from_iter(marks), ["unknown", "unknown", "unknown", "same", "different"], "{output}");

    let reads = |number| giving("f", number).replace("  return", "  %1 = memref.get_global @g : memref<i32>\n  return");
    let output = backview(&["--check"], &log_of(&[("Before A (a)", &reads(1)), ("After A (a)", &reads(2))]));
    assert!(output.status == 4 && output.stdout.contains("no dump shows `@g`"), "{}", output.stdout);
}

#[test]
fn a_folder_of_dumps_is_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let (path, pipeline) = (folder.path().to_str().unwrap(), "cse,func.func(cse,canonicalize),symbol-dce");
    assert_eq!(backview(&[path, "--check"], "").status, 1);
    let Some(_) = real_log(NARROWED, pipeline, &[BEFORE, AFTER, &format!("--mlir-print-ir-tree-dir={path}")]) else {
        return;
    };
    let passes = |output: Output| {
        Vec::from_iter(output.stdout.lines().filter(|line| line.starts_with("===")).map(str::to_owned))
    };
    let log = real_log(NARROWED, pipeline, &[BEFORE, AFTER]).unwrap();
    assert_eq!(passes(backview(&[path, "--print-steps"], "")), passes(backview(&["--print-steps"], &log)));
    assert!(backview(&[path, "--check"], "").stdout.contains("blame: pass 3, canonicalize"));
}

#[test]
fn a_log_is_exported_as_its_faulty_step() {
    let dumps = [1, 1, 2].map(|number| module("module", &[&giving("bystander", 5), &giving("f", number)]));
    let log = log_of(&[("After A (a)", &dumps[0]), ("After B (b)", &dumps[1]), ("After Bad (my-pass)", &dumps[2])]);
    let report = backview(&["--export=markdown"], &log).stdout;
    assert!(
        report.contains("pass:    my-pass") && report.contains("#v1=") && !report.contains("bystander"),
        "{report}"
    );
    assert_eq!(backview(&["--check"], &report).status, 3);

    let test = backview(&["--export=lit"], &log).stdout;
    assert!(test.starts_with("// RUN: mlir-opt %s --my-pass -o %t\n// RUN: backview %s %t --check\n"), "{test}");
    assert!(test.contains("constant 1") && !test.contains("constant 2"), "{test}");
    assert!(!backview(&["--export=lit"], &log.replace("my-pass", "x; rm y")).stdout.contains("rm y"));
    assert_eq!(backview(&["--export=lit"], &log.replace("constant 2", "constant 1")).status, 1);
}

#[test]
#[cfg(unix)]
fn the_users_own_tool_stands_in_for_the_passes() {
    let tool = "--tool=sed 's/arith.muli/arith.addi/'";
    assert_eq!(backview(&[tool, "--check"], NARROWED).status, 3);
    assert_eq!(backview(&["--tool=cat", "--check"], NARROWED).status, 0);

    let as_module = |text: &str| backview(&[], text).stdout.trim().to_owned();
    let tidy = log_of(&[
        ("Before A (a)", &as_module(NARROWED)),
        ("After A (a)", &as_module(&NARROWED.replace("muli", "addi"))),
    ]);
    assert_eq!(backview(&["--reduce"], &tidy).status, 2);
    for input in [NARROWED, &tidy] {
        let small = backview(&[tool, "--reduce"], input).stdout;
        let (run_line, program) = small.split_once('\n').unwrap();
        assert!(program.contains("muli") && !program.contains("addi") && !program.contains("@f"), "{small}");
        let words = shlex::split(run_line.strip_prefix("// RUN: backview %s").unwrap()).unwrap();
        assert_eq!(backview(&Vec::from_iter(words.iter().map(String::as_str)), program).status, 3);
    }

    // A tool that fails is followed too.
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("tool");
    fs::write(&script, "if grep -q memref.load; then echo 'error: no loads' >&2; exit 1; fi").unwrap();
    let small = backview(&[&format!("--tool=sh {}", script.display()), "--reduce"], NARROWED).stdout;
    assert!(small.contains("memref.load") && small.lines().count() < 9, "{small}");
    let absent = backview(&["--tool=/no/such/tool", "--reduce"], NARROWED);
    assert!(absent.status == 1 && absent.stderr.contains("cannot run /no/such/tool"), "{}", absent.stderr);
}
