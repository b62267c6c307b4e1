//! The limits of the interpreter, and on C.

use super::*;
use crate::ir::limits::*;
use crate::playground::{Arguments, Verdict};

/// Why `@f` stops when it is given `number`, if it does.
fn stop(body: &str, number: usize) -> String {
    let constants = "%zero = arith.constant 0 : index\n%one = arith.constant 1 : index";
    let arguments = Arguments::new("f".into(), vec![format!("{number} : index")]);
    let execution = run(&function("%n: index", &format!("{constants}\n{body}")), "").interpret(&arguments).unwrap();
    execution.stop.map_or(String::new(), |stop| stop.message)
}

fn refusal_of_c(source: &str) -> String {
    run(source, "").c_source().err().map_or(String::new(), |error| error.message)
}

/// An expression of `count` operators, each of which uses the one before as `operands` says.
fn expression(count: usize, operands: impl Fn(usize) -> String) -> String {
    let ops = lines(count, |at| format!("%{at} = add {} : (i32, i32) -> i32", operands(at - 1)));
    let body = format!("%r = expression %0 : (i32) -> i32 {{\n{ops}yield %{count} : i32\n}}");
    format!("emitc.func @f(%0: i32) -> i32 {{\n{body}\nreturn %r : i32\n}}")
}

#[test]
fn fuel() {
    // A round takes a few instructions.
    let rounds = |count| stop("scf.for %i = %zero to %n step %one {}", count as usize);
    assert_eq!(rounds(FUEL / 8), "");
    assert!(rounds(FUEL).contains("781250"), "{}", rounds(FUEL));
}

#[test]
fn output() {
    let printout = |count: usize| {
        let main = format!(
            "func.func @main() {{ affine.for %i = 0 to {count} {{ func.call @printOpen() : () -> () }} return }}"
        );
        let mut session = run(&format!("func.func private @printOpen()\n{main}"), "");
        session.execute(Default::default(), &Arguments::default()).unwrap()
    };
    assert!(printout(PRINTED / 2).has_returned);
    let cut = printout(PRINTED / 2 + 1);
    assert_eq!(cut.text.len(), PRINTED);
    assert!(cut.diagnostics[0].message.contains("bytes of output"), "{:?}", cut.diagnostics);
}

#[test]
fn fuel_of_a_whole_check() {
    // Each function runs twice, and its loop takes an instruction a round.
    let verdict = |count: usize| {
        let spin = function("", &format!("affine.for %i = 0 to {} {{}}", FUEL / 10 * 9));
        run(&lines(count, |at| spin.replace("@f", &format!("@f{at}"))), "").check(&Arguments::default())
    };
    assert_eq!(verdict(2), Verdict::Same { inputs: 2 });
    assert!(matches!(verdict(3), Verdict::Unknown { reason } if reason.contains("the check's fuel ran out")));
}

#[test]
fn many_functions_share_the_fuel_of_a_check() {
    // All the inputs of 60 of these would take several times what a check has.
    let spin = function("%m: memref<4xf32>", "affine.for %i = 0 to 5000 {}");
    let verdict = run(&lines(60, |at| spin.replace("@f", &format!("@f{at}"))), "").check(&Arguments::default());
    assert_eq!(verdict, Verdict::Same { inputs: 2 * 60 });
}

#[test]
fn the_longest_kernels_still_get_an_input_without_nans() {
    let sum = |op: &str| {
        format!(
            "func.func @f(%m: memref<20000xf32>, %zero: f32) -> f32 {{
              affine.for %i = 0 to {} {{}}
              %r = affine.for %i = 0 to 20000 iter_args(%s = %zero) -> f32 {{
                %x = affine.load %m[%i] : memref<20000xf32>
                %t = arith.{op} %s, %x : f32
                affine.yield %t : f32
              }}
              return %r : f32
            }}",
            FUEL
        )
    };
    let verdict = crate::check::check_texts(&sum("addf"), &sum("subf"), &Arguments::default());
    assert!(matches!(verdict, Verdict::Different(_)), "{verdict:?}");
}

#[test]
fn memory() {
    let allocate = |bytes| stop("%m = memref.alloc(%n) : memref<?xi4096>", bytes as usize / 512);
    assert_eq!(allocate(MEMORY / 2), "");
    assert!(allocate(MEMORY).contains("512 MiB"), "{}", allocate(MEMORY));
}

#[test]
fn calls_in_progress() {
    let descend = "%m = arith.subi %n, %one : index\n%more = arith.cmpi sgt, %m, %zero : index
        scf.if %more { func.call @f(%m) : (index) -> () }";
    assert_limit(CALL_DEPTH, "10000 nested calls", |depth| stop(descend, depth));
}

#[test]
fn widths_that_run() {
    assert_limit(COMPUTED_WIDTH as usize, "more than 4096 bits", |width| {
        stop(&format!("%wide = arith.index_cast %n : index to i{width}"), 1)
    });
}

#[test]
fn buffers_in_buffers() {
    let ty = |levels| nest(levels + 1, "memref<", "i8", ">");
    assert_limit(BUFFER_NESTING.into(), "a chain or a cycle", |levels| {
        let hold = |at| format!("%{at} = memref.alloc() : {0}\nmemref.store %{1}, %{at}[] : {0}", ty(at), at - 1);
        stop(&format!("%0 = memref.alloc() : {}\n{}", ty(0), lines(levels, hold)), 0)
    });
}

#[test]
fn expressions_in_c() {
    assert_limit(C_DEPTH - 2, "more than 400 levels", |count| {
        refusal_of_c(&expression(count, |last| format!("%{last}, %0")))
    });
    // Each operator doubles the text.
    assert_limit(C_OPERATORS.ilog2() as usize, "more than 100000 operators", |count| {
        refusal_of_c(&expression(count, |last| format!("%{last}, %{last}")))
    });
}

#[test]
fn splats_in_c() {
    assert_limit(C_SPLAT as usize, "more than 16384 times", |count| {
        refusal_of_c(&format!("emitc.global @g : !emitc.array<{count}xi32> = dense<1>"))
    });
}
