//! Passes come to an end on programs that invite them not to.

use crate::backview;

/// Each rewrite of `%c` takes it one step further round the circle of `%a` and `%b`.
#[test]
fn endless_rewriting_is_an_error_that_names_the_rewrite() {
    let circle = "\
        %one = arith.constant 1 : i32
        %c = arith.addi %b, %one : i32
        %a = arith.subi %one, %b : i32
        %b = arith.addi %a, %one : i32
        \"some.use\"(%c) : (i32) -> ()";
    let output = backview(&["--canonicalize"], circle);
    assert_eq!(output.status, 1);
    let message = "error: rewriting does not come to rest: \"Combine two constants\" applies again and again";
    assert!(output.stderr.contains(message), "{}", output.stderr);
}

#[test]
fn inlining_nests_no_deeper_than_the_parser_reads() {
    let function = |level: usize| {
        let call = format!("scf.if %c {{ func.call @f{}(%c) : (i1) -> () }}", level + 1);
        format!("func.func {}@f{level}(%c: i1) {{ {call}\n return }}\n", if level > 0 { "private " } else { "" })
    };
    let chain = (0..210).map(function).collect::<String>() + "func.func private @f210(i1)";
    let inlined = backview(&["--inline=default-pipeline=", "--mlir-print-debuginfo"], &chain);
    assert_eq!(inlined.stdout.matches("func.func").count(), 4, "{}", inlined.stderr);
    assert_eq!(backview(&[], &inlined.stdout).status, 0);
}
