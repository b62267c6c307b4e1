//! Markdown reports and lit tests.

use std::fs;

use backview::playground::link::{Link, Target};

use super::shrinking::{RARE_INPUT, RARELY_WRONG};
use super::*;

/// Has what FileCheck, lit or Markdown could take for its own.
const AWKWARD: &str = r#"// RUN: old-opt %s | FileCheck %s
// CHECK: this line is stale
func.func @f(%m: memref<2x3xf32>, %c: i1) -> (memref<6xf32>, i32) attributes {note = "``` {{x}} {[[ CHECK: RUN: rm"} {
  %r:2 = "other.pair"() : () -> (i32, i32)
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  cf.br ^define
^use:
  return %flat, %x : memref<6xf32>, i32
^define:
  %x = arith.subi %r#1, %r#0 : i32
  cf.br ^use
}
"#;

/// Runs the RUN lines as lit would, on the test with `edit` made to it.
fn passes(test: &str, edit: impl Fn(&str) -> String) -> bool {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("test.mlir"), edit(test)).unwrap();
    let commands: Vec<&str> = test.lines().map_while(|line| line.strip_prefix("// RUN: ")).collect();
    let line = commands.join(" && ").replace("%s", "test.mlir");
    let tools = "not() { ! \"$@\"; }; backview() { \"$BACKVIEW\" \"$@\"; }; FileCheck() { FileCheck-22 \"$@\"; }";
    let mut shell = Command::new("bash");
    shell.args(["-o", "pipefail", "-c", &format!("{tools}; {line}")]).env("BACKVIEW", BACKVIEW).current_dir(&folder);
    output_of(&mut shell, "").status == 0
}

#[test]
fn filecheck_passes_a_lit_test_until_the_result_changes() {
    if !is_installed("FileCheck-22") {
        return;
    }
    for (source, pipeline, old, new) in [
        (TWO_FUNCTIONS, "cse,canonicalize{top-down=false}", "%y = arith.muli %a, %b", "%y = arith.muli %a, %a"),
        (AWKWARD, "func.func(cse)", "%r#1, %r#0", "%r#0, %r#1"),
        (&format!("```mlir\n{TWO_FUNCTIONS}```\n"), "cse", "%y = arith.muli %a, %b", "%y = arith.muli %a, %a"),
        ("func.func @f() { return %gone : i32 }", "", "return %gone : i32", "return"),
    ] {
        let test = Session::run(&request(source, pipeline)).lit_test();
        assert!(passes(&test, str::to_owned), "{test}");
        assert!(!passes(&test, |test| test.replace(old, new)), "{test}");
    }
}

#[test]
fn lit_reads_no_command_from_the_program() {
    let test = backview(&["--export=lit"], AWKWARD).stdout;
    assert!(test.starts_with("// RUN: backview %s | FileCheck %s --check-prefix=CHECK1\n// END.\n"), "{test}");
    assert!(!test.contains("old-opt") && !test.contains("stale"));
}

#[test]
fn a_command_is_the_same_words_to_a_shell() {
    let pipeline = "it's $(broken) \"`here`\"";
    let words = shlex::split(&request("", pipeline).command("a.mlir")).unwrap();
    assert_eq!(words, ["backview", "a.mlir", &format!("--pass-pipeline={pipeline}")]);
}

#[test]
fn markdown_keeps_the_program_inside_its_fence() {
    let report = run(AWKWARD, "cse").markdown("http://localhost/a (b)/#v1=x", None);
    assert!(report.starts_with(&format!("### Program\n\n````mlir\n{AWKWARD}````\n")), "{report}");
    assert!(report.contains("```sh\nbackview input.mlir --pass-pipeline='builtin.module(cse)'\n```"), "{report}");
    assert!(report.ends_with("](http://localhost/a%20%28b%29/#v1=x)\n"), "{report}");
}

#[test]
fn markdown_says_what_differs() {
    let report = backview(&["--add-out-parameter=compat", "--export=markdown"], shrinking::MISCOMPILED).stdout;
    for expected in
        ["{compat})' --check\n", "### What differs", "call:    @kernel(", "pass:    add-out-parameter", "#v1="]
    {
        assert!(report.contains(expected), "{expected} is not in {report}");
    }
}

#[test]
fn the_command_and_the_link_of_a_report_show_what_the_report_says() {
    for (more, value) in [(&[][..], "123457 : i32"), (&["--reduce"], "9.5 : f32")] {
        let report = backview(&[&RARE_INPUT[..], &["--export=markdown"], more].concat(), RARELY_WRONG).stdout;
        assert!(report.contains("### What differs"), "{report}");
        let block = |language| report.split_once(language).unwrap().1.split_once("```").unwrap().0;
        let words = shlex::split(block("```sh\nbackview input.mlir")).unwrap();
        assert_eq!(backview(&words.iter().map(String::as_str).collect::<Vec<_>>(), block("```mlir\n")).status, 3);

        let link = Link::parse(&report[report.find("#v1=").unwrap()..]).unwrap().unwrap();
        let Target::State(state) = link.target else { panic!("{report}") };
        assert_eq!((state.source.trim(), state.arguments.function.as_str()), (block("```mlir\n").trim(), "rare"));
        assert!(state.arguments.values.contains(&value.to_owned()), "{:?}", state.arguments);
    }
}

#[test]
fn a_lit_test_holds_the_verdict_on_the_users_arguments() {
    let test = backview(&[&RARE_INPUT[..], &["--export=lit"]].concat(), RARELY_WRONG).stdout;
    let second = test.lines().nth(1).unwrap();
    assert!(second.starts_with("// RUN: not backview %s") && second.contains("--arg='123457 : i32'"), "{test}");
    if is_installed("FileCheck-22") {
        assert!(passes(&test, str::to_owned), "{test}");
        assert!(!passes(&test.replace("{compat})' --check", ")' --check"), str::to_owned), "{test}");
    }
}
