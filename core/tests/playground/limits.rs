//! Text that would exhaust the stack or the memory is refused, with the limit in the message.

use super::*;

fn with_attr(attr: &str) -> String {
    format!("\"t.op\"() {{a = {attr}}} : () -> ()")
}

/// `count` aliases, each made of the one before, and a use of the last.
fn aliases(count: usize, make: impl Fn(&str) -> String) -> String {
    let definitions = (0..count).map(|number| format!("#a{} = {}\n", number + 1, make(&format!("#a{number}"))));
    format!("#a0 = loc(unknown)\n{}{}", definitions.collect::<String>(), with_attr(&format!("#a{count}")))
}

/// An expression of `count` operators, each of which uses the one before as `operands` says.
fn expression(count: usize, operands: impl Fn(usize) -> String) -> String {
    let ops: String =
        (0..count).map(|at| format!("%{} = add {} : (i32, i32) -> i32\n", at + 1, operands(at))).collect();
    let body = format!("%r = expression %0 : (i32) -> i32 {{\n{ops}yield %{count} : i32\n}}");
    format!("emitc.func @f(%0: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}")
}

#[test]
fn what_is_too_deep_or_too_large_is_refused() {
    let map = |result: String| with_attr(&format!("affine_map<(i, j) -> ({result})>"));
    for (source, message) in [
        (with_attr(&"[".repeat(100_000)), "more than 200 levels deep"),
        (with_attr(&"tuple<".repeat(100_000)), "more than 200 levels deep"),
        (with_attr(&format!("dense<{}", "[".repeat(100_000))), "more than 200 levels deep"),
        (with_attr(&format!("loc({}", "\"n\"(".repeat(100_000))), "more than 200 levels deep"),
        (map("-(".repeat(100_000)), "more than 200 levels deep"),
        (map("i mod 7 + j mod 5 + ".repeat(5_000) + "i"), "too large"),
        (aliases(5_000, |inner| format!("[{inner}]")), "more than 400 levels deep"),
        (aliases(5_000, |inner| format!("#t.holds<{inner}>")), "more than 400 levels deep"),
        (aliases(60, |inner| format!("[{inner}, {inner}]")), "more than 128 MiB"),
        (with_attr(&format!("dense<[{}1]> : tensor<100xi16777215>", "-1, ".repeat(99))), "more than 128 MiB"),
        (with_attr(&"9".repeat(1_000_000)), "more than 20000 digits"),
        (expression(1_000, |last| format!("%{last}, %0")), "more than 400 levels deep"),
        (expression(60, |last| format!("%{last}, %{last}")), "more than 100000 operators"),
    ] {
        let output = backview(&["--mlir-to-cpp"], &source);
        assert!(output.status == 1 && output.stderr.contains(message), "{message}: {:.300}", output.stderr);
    }
}

#[test]
fn a_long_chain_of_call_sites_is_within_the_limits() {
    let source = aliases(300, |inner| format!("loc(callsite(\"f\" at {inner}))"));
    assert_eq!(backview(&["--mlir-print-local-scope"], &source).stdout.matches("callsite").count(), 300);
}

#[test]
fn a_long_chain_of_operators_becomes_several_expressions() {
    let ops: String = (0..600).map(|at| format!("%{} = add %{at}, %0 : (i32, i32) -> i32\n", at + 1)).collect();
    let source = format!("emitc.func @f(%0: i32) -> i32 {{\n{ops}return %600 : i32\n}}");
    let c = backview(&["--form-expressions", "--mlir-to-cpp"], &source).stdout;
    assert_eq!((c.matches('+').count(), c.matches(';').count()), (600, 3));
}
