//! `--reduce`.

use backview::playground::Shrinker;

use super::*;

/// `compat` mirrors only the stores that go straight to `%buf`, and so loses the one through `%row`.
pub const MISCOMPILED: &str = "\
func.func @kernel(%in: memref<12x40xf32>, %flag: i1, %k: i64) -> (memref<12x40xf32>, memref<480xf32>) {
  %buf = memref.alloc() {alignment = 16 : i64} : memref<12x40xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c12 = arith.constant 12 : index
  %c40 = arith.constant 40 : index
  scf.for %i = %c0 to %c12 step %c1 {
    scf.for %j = %c0 to %c40 step %c1 {
      %x = memref.load %in[%i, %j] : memref<12x40xf32>
      memref.store %x, %buf[%i, %j] : memref<12x40xf32>
    }
  }
  %row = memref.subview %buf[1, 0] [1, 40] [1, 1] : memref<12x40xf32> to memref<40xf32, strided<[1], offset: 40>>
  %nine = arith.constant 9.0 : f32
  cf.cond_br %flag, ^write(%k : i64), ^done
^write(%ignored: i64):
  scf.for %j = %c0 to %c40 step %c1 {
    memref.store %nine, %row[%j] : memref<40xf32, strided<[1], offset: 40>>
  }
  cf.br ^done
^done:
  %flat = memref.collapse_shape %buf [[0, 1]] : memref<12x40xf32> into memref<480xf32>
  return %buf, %flat : memref<12x40xf32>, memref<480xf32>
}
";

#[test]
fn a_difference_shrinks_in_every_way() {
    let source = format!("func.func private @unrelated()\n{MISCOMPILED}");
    let output = backview(&["--cse", "--add-out-parameter=compat", "--symbol-dce", "--reduce"], &source);
    let (run_line, program) = output.stdout.split_once('\n').expect(&output.stderr);
    assert_eq!(run_line, "// RUN: backview %s --pass-pipeline='builtin.module(add-out-parameter{compat})'");
    assert!(program.lines().count() <= 14, "{program}");
    for gone in ["@unrelated", "scf.for", "cf.", "i64", "i1", "alignment", "12", "40"] {
        assert!(!program.contains(gone), "{gone} is left in {program}");
    }
    assert!(program.contains("memref.alloc"), "{program}");
    assert_eq!(backview(&["--add-out-parameter=compat", "--check"], program).status, 3);
}

#[test]
fn an_error_of_a_pass_shrinks_to_a_valid_program() {
    // `compat` gives the callee a parameter for each result, and leaves its caller behind.
    let source = "func.func @pair(%unused: i64) -> (memref<8xf32>, memref<16xf32>) {
          %a = memref.alloc() : memref<8xf32>
          %b = memref.alloc() : memref<16xf32>
          return %a, %b : memref<8xf32>, memref<16xf32> }
        func.func @caller(%k: i64) { %r:2 = call @pair(%k) : (i64) -> (memref<8xf32>, memref<16xf32>) return }";
    let program = backview(&["--add-out-parameter=compat", "--reduce"], source).stdout;
    assert!(program.contains("call @pair(%k) : (i64) -> memref<1xf32>"), "{program}");
    assert_eq!(backview(&[], &program).status, 0);
    assert!(backview(&["--add-out-parameter=compat"], &program).stderr.contains("left the program invalid"));
}

#[test]
fn an_error_in_the_input_shrinks_by_lines_and_stays_the_same_error() {
    let source = format!("{MISCOMPILED}{}", TWO_FUNCTIONS.replace("%x, %y : i32", "%x, %y : i33"));
    let mut shrinker = Shrinker::new(&request(&source, "cse")).unwrap();
    while shrinker.advance() {
        assert!(Session::run(shrinker.best()).outcome().diagnostics[0].message.contains("is used as `i33`"));
    }
    assert!(shrinker.best().source.lines().count() <= 4, "{}", shrinker.best().source);
    assert!(shrinker.best().pipeline.is_empty() && shrinker.tries() > 0);
}

#[test]
fn what_does_not_fail_is_refused() {
    let output = backview(&["--cse", "--reduce"], TWO_FUNCTIONS);
    assert_eq!((output.status, output.stdout.as_str()), (1, ""));
    assert!(output.stderr.contains("cannot reduce"), "{}", output.stderr);
}

/// `compat` loses the store through `%row` only for a `%key` of 123457, which the tests do not guess and the solver finds.
pub const RARELY_WRONG: &str = "\
func.func @other() {
  return
}
func.func @rare(%unused: i64, %key: i32, %x: f32) -> (memref<2x4xf32>, memref<8xf32>) {
  %buf = memref.alloc() : memref<2x4xf32>
  %c0 = arith.constant 0 : index
  %factor = arith.constant 1000003 : i32
  %secret = arith.constant -1096681213 : i32
  %product = arith.muli %key, %factor : i32
  %is_rare = arith.cmpi eq, %product, %secret : i32
  %row = memref.subview %buf[1, 0] [1, 4] [1, 1] : memref<2x4xf32> to memref<4xf32, strided<[1], offset: 4>>
  scf.if %is_rare {
    memref.store %x, %row[%c0] : memref<4xf32, strided<[1], offset: 4>>
  }
  %flat = memref.collapse_shape %buf [[0, 1]] : memref<2x4xf32> into memref<8xf32>
  return %buf, %flat : memref<2x4xf32>, memref<8xf32>
}
";

pub const RARE_INPUT: [&str; 5] =
    ["--add-out-parameter=compat", "--run=rare", "--arg=1 : i64", "--arg=123457 : i32", "--arg=9.5 : f32"];

#[test]
fn the_users_arguments_find_the_failure_and_follow_their_parameters() {
    let output = backview(&[&RARE_INPUT[..], &["--reduce"]].concat(), RARELY_WRONG);
    let (run_line, program) = output.stdout.split_once('\n').expect(&output.stderr);
    assert!(run_line.ends_with("' --check --run='rare' --arg='9.5 : f32'"), "{}", output.stdout);
    assert!(program.contains("@rare(%x: f32") && !program.contains("@other"), "{program}");

    let words = shlex::split(run_line.strip_prefix("// RUN: backview %s").unwrap()).unwrap();
    let again = backview(&words.iter().map(String::as_str).collect::<Vec<_>>(), program);
    assert!(again.status == 3 && again.stdout.contains("after: unwritten"), "{}", again.stdout);
}

#[test]
fn a_difference_that_only_the_solver_finds_is_shrunk_and_reported() {
    let report = backview(&[RARE_INPUT[0], "--export=markdown"], RARELY_WRONG).stdout;
    assert!(report.contains("123457"), "{report}");
    let output = backview(&[RARE_INPUT[0], "--reduce"], RARELY_WRONG);
    assert!(output.status == 0 && !output.stdout.contains("@other"), "{}{}", output.stdout, output.stderr);
    assert_eq!(backview(&[RARE_INPUT[0], "--check"], &output.stdout).status, 3);
}

#[test]
fn arguments_that_do_not_fit_are_wrong_usage() {
    for flag in ["--reduce", "--export=markdown", "--export=lit", "--link"] {
        let output = backview(&[RARE_INPUT[0], "--run=rare", "--arg=true", flag], RARELY_WRONG);
        assert!(output.status == 2 && output.stderr.contains("argument 0 of `@rare`"), "{flag}: {}", output.stderr);
    }
}

#[test]
fn an_undefined_name_is_not_swapped_for_another() {
    for (old, new) in [
        ("%x, %y : i32", "%x, %gone : i32"),
        ("%c40 step %c1 {\n    memref.store %nine", "%c41 step %c1 {\n    memref.store %nine"),
        ("cf.br ^done", "cf.br ^nowhere"),
    ] {
        let source = format!("{MISCOMPILED}{TWO_FUNCTIONS}").replace(old, new);
        let first_error = |request: &Request| Session::run(request).outcome().diagnostics[0].message.clone();
        let mut shrinker = Shrinker::new(&request(&source, "")).unwrap();
        while shrinker.advance() {}
        assert_eq!(first_error(shrinker.best()), first_error(&request(&source, "")));
        assert!(shrinker.best().source.len() < source.len() / 2, "{}", shrinker.best().source);
    }
}
