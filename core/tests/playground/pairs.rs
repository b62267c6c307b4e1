//! Two programs, before and after someone else's rewrite.

use std::fs;

use backview::playground::link::{Link, Target};
use backview::playground::page::join_pair;
use backview::playground::{Arguments, Verdict};

use super::*;

const HALVED: &str = "\
func.func @half(%x: i32) -> i32 {
  %two = arith.constant 2 : i32
  %r = arith.divsi %x, %two : i32
  return %r : i32
}
";

fn shifted() -> String {
    HALVED.replace("divsi", "shrsi").replace("2 :", "1 :")
}

/// Runs the command on two files called `before` and `after`.
fn compare(before: &str, after: &str, flags: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("before"), before).unwrap();
    fs::write(folder.path().join("after"), after).unwrap();
    let output = output_of(Command::new(BACKVIEW).args(["before", "after"]).args(flags).current_dir(&folder), "");
    assert_eq!(fs::read_to_string(folder.path().join("after")).unwrap(), after);
    output
}

fn first_words(output: &Output) -> Vec<&str> {
    output.stdout.lines().filter_map(|line| line.split([' ', ':']).next().filter(|word| !word.is_empty())).collect()
}

#[test]
fn two_files_get_a_verdict_and_a_diff() {
    assert_eq!(compare(HALVED, &HALVED.replace("%r", "%other"), &["--check"]).status, 0);
    let output = compare(HALVED, &shifted(), &["--check", "--print-steps", "--arg=-7 : i32"]);
    assert_eq!(output.status, 3, "{}", output.stderr);
    for expected in [
        "-     %r = arith.divsi",
        "+     %r = arith.shrsi",
        "\ndifferent: in @half, result 0\n  before: -3\n  after: -4",
    ] {
        assert!(output.stdout.contains(expected), "{}", output.stdout);
    }
    let json = compare(HALVED, &shifted(), &["--check", "--print-steps=json"]);
    assert_eq!(serde_json::from_str::<Vec<serde_json::Value>>(&json.stdout).unwrap().len(), 1);
    assert!(json.status == 3 && json.stderr.starts_with("different"), "{}", json.stderr);
}

#[test]
fn a_fault_is_reported_in_its_own_file() {
    let output = compare(HALVED, &HALVED.replace("return %r", "return %gone"), &["--check"]);
    assert!(output.status == 1 && output.stderr.starts_with("after:4:10: error: `%gone`"), "{}", output.stderr);
    for flags in [&[][..], &["--check", "--cse"], &["--check", "-o", "after"], &["--reduce"]] {
        assert_eq!(compare(HALVED, HALVED, flags).status, 2, "{flags:?}");
    }
}

#[test]
fn parts_are_checked_one_by_one() {
    let test = format!("// RUN: my-opt %s\n// -----\n{HALVED}// -----\n{HALVED}");
    let flags = ["--check", "--split-input-file"];
    let output = compare(&test, &format!("module {{\n}}\n// -----\n{HALVED}// -----\n{}", shifted()), &flags);
    assert_eq!((output.status, first_words(&output)), (3, vec!["same", "//", "different"]));
    assert!(compare(&test, HALVED, &flags).stderr.contains("before has 3 parts and after has 1"));

    let output = backview(&["--cse", "--check", "--split-input-file"], &test);
    assert_eq!((output.status, first_words(&output)), (0, vec!["same", "//", "same"]));
}

#[test]
fn a_link_and_a_report_hold_both_programs() {
    // The first program has a comment that looks like the heading of the second.
    let before = format!("// ===== after =====\n{HALVED}");
    let url = compare(&before, &shifted(), &["--link"]).stdout;
    let link = Link::parse(url[url.find('#').unwrap()..].trim()).unwrap().unwrap();
    let Target::State(state) = link.target else { panic!("{url}") };
    assert_eq!(state.source, join_pair(&before, &shifted()));
    let mut session = run(&state.source, &state.pipeline);
    assert!(matches!(session.check(&Arguments::default()), Verdict::Different(_)));
    let rows = touched(&all_rows(&mut session, Selection::Step(1), ViewSettings::default()));
    assert!(
        rows.iter().any(|row| row.contains("shrsi")) && rows.iter().all(|row| !row.contains("func.func")),
        "{rows:?}"
    );

    let report = compare(HALVED, &shifted(), &["--export=markdown"]).stdout;
    assert!(report.contains("backview input.mlir --check") && report.contains("### What differs"), "{report}");
    assert_eq!(backview(&["--check"], &report).status, 3);
    let test = compare(HALVED, &shifted(), &["--export=lit"]).stdout;
    assert!(test.starts_with("// RUN: not backview %s --check\n"), "{test}");
    assert_eq!(backview(&["--check"], &test).status, 3);
}

#[test]
fn what_cannot_be_seen_is_not_called_different() {
    let lowered = "\"gpu.func\"() <{sym_name = \"half\"}> ({\n\"gpu.return\"() : () -> ()\n}) : () -> ()";
    assert_eq!(
        compare(HALVED, lowered, &["--check"]).stdout,
        "unknown: `@half` has become a `gpu.func`, which cannot be run\n"
    );

    // The only caller of the helper gives it an even number, for which the shift is right.
    let caller = |argument| {
        format!(
            "func.func @f(%x: i32) -> i32 {{\n%even = arith.addi %x, %x : i32\n%r = call @half({argument}) : (i32) -> i32\nreturn %r : i32\n}}"
        )
    };
    for (argument, status) in [("%even", 4), ("%x", 3)] {
        let [before, after] = [HALVED, &shifted()].map(|helper| helper.replace("@", "private @") + &caller(argument));
        assert_eq!(compare(&before, &after, &["--check"]).status, status);
    }
}
