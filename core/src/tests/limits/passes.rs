//! The limits on what passes make.

use super::*;
use crate::ir::limits::*;
use crate::ir::{Op, OpSpec};
use crate::playground::{Selection, Side, ViewSettings};
use crate::rewrite::{Attempt, Greedy, History, Pattern, PatternSet, Rewriter, require};
use crate::syntax::Printer;
use crate::tests::program;

const INLINE_ONLY: &str = "inline{default-pipeline=''}";

fn result(source: &str, pipeline: &str, view: ViewSettings) -> String {
    let mut session = run(source, pipeline);
    assert!(session.succeeded(), "{}", said(&session));
    session.text(Selection::Pipeline, Side::After, view)
}

/// How many `op` are left after `canonicalize`.
fn unfolded(op: &str, body: &str) -> usize {
    result(&function("", body), "canonicalize", ViewSettings::default()).matches(op).count()
}

fn keep(value: &str, ty: &str) -> String {
    format!("\"t.keep\"({value}) : ({ty}) -> ()")
}

/// An `scf.forall` of so many dimensions.
fn grid(dimensions: usize) -> String {
    let indices: Vec<String> = (0..dimensions).map(|at| format!("%i{at}")).collect();
    format!("scf.forall ({}) in ({}) {{ {} }}", indices.join(", "), vec!["2"; dimensions].join(", "), with_attr("1"))
}

#[test]
fn steps() {
    assert_source_limit(STEPS, "more than 7812 steps", "canonicalize", |count| {
        function("%a: i1", &lines(count, |at| format!("%{at} = arith.xori %a, %a : i1")))
    });
}

#[test]
fn footprint() {
    let source = |count| function("", &"\"t.op\"() : () -> ()\n".repeat(count));
    let [empty, with_one] = [0, 1].map(|count| program(&source(count)).footprint());
    assert_source_limit((FOOTPRINT - empty) / (with_one - empty), "more than 8 MiB", "symbol-dce", source);
}

#[test]
fn operands_count_towards_the_footprint() {
    // Far fewer ops than `inline` may make.
    let said_of = |calls: usize| {
        let (operands, types) = (["%x"; 1000].join(", "), ["i1"; 1000].join(", "));
        let wide = format!("call @wide({operands}) : ({types}) -> ()");
        let callee = function("%x: i1", &wide).replace("@f", "@g");
        let caller = function("%x: i1", &"call @g(%x) : (i1) -> ()\n".repeat(calls));
        said(&run(&format!("func.func private @wide({types})\n{callee}{caller}"), INLINE_ONLY))
    };
    assert_eq!(said_of(10), "");
    assert!(said_of(1000).contains("more than 8 MiB"));
}

#[test]
fn rewrites_in_one_sweep() {
    /// Replaces a `return` with its like, as often as the function's name is long.
    fn renew(rewriter: &mut Rewriter, op: Op) -> Attempt {
        let rounds = rewriter.parent_op(op).and_then(|function| rewriter.symbol_name(function)).map_or(0, str::len);
        require!(rewriter.is(op, "func.return") && rewriter.op_count() < 3 + rounds, "it is done");
        rewriter.replace_with(op, OpSpec::new("func.return"));
        Ok(())
    }
    let patterns = PatternSet::default().with_any_op(Pattern::new("Renew", "", renew));
    assert_limit(2 * REWRITES_PER_OP + 3_999, "does not come to rest", |rounds| {
        let mut ir = program(&format!("module {{ func.func @{}() {{ return }} }}", "f".repeat(rounds)));
        let root = ir.root();
        let outcome = Greedy::new(patterns.clone()).run(&mut Rewriter::new(&mut ir, &mut History::default()), root);
        outcome.err().map_or(String::new(), |error| Printer::new(&ir).plain_text(&error.message))
    });
}

/// How many `affine.apply` ops are left when the last op of `body`, `%last`, has been rewritten once.
fn maps_left(body: &str) -> usize {
    let pipeline = "canonicalize{top-down=false max-num-rewrites=1 max-iterations=1}";
    let source = function("%0: index", &format!("{body}\n{}", keep("%last", "index")));
    result(&source, pipeline, ViewSettings::default()).matches("affine.apply").count()
}

fn chain_of_maps(length: usize, map: &str) -> String {
    lines(length, |at| format!("%{at} = affine.apply affine_map<(i) -> ({map})>(%{})", at - 1))
}

#[test]
fn maps_that_one_composition_comes_back_to() {
    // Each of two maps brings in the whole chain.
    let left = |length: usize| {
        let users = format!(
            "%a = affine.apply affine_map<(i) -> (i * 2)>(%{length})
             %b = affine.apply affine_map<(i) -> (i * 3)>(%{length})
             %last = affine.apply affine_map<(i, j) -> (i + j)>(%a, %b)"
        );
        maps_left(&(chain_of_maps(length, "i + 1") + &users))
    };
    assert_eq!(left(AFFINE_REPEATS), 1);
    assert!(left(AFFINE_REPEATS + 1) > AFFINE_REPEATS);
}

#[test]
fn a_chain_of_maps_is_composed_as_far_as_it_fits() {
    let left = |map| maps_left(&(chain_of_maps(2000, map) + "%last = affine.apply affine_map<(i) -> (i + 1)>(%2000)"));
    assert_eq!(["i + 1", "1 - i"].map(left), [1, 1]);
    assert!((1500..1900).contains(&left("(i + 1) ceildiv 3")));
}

#[test]
fn factors_that_are_multiplied_out() {
    let is_regrouped = |factor: u64| {
        let apply = format!("%r = affine.apply affine_map<()[a, b] -> ((a - b) * {factor})>()[%a, %b]");
        let source = function("%a: index, %b: index", &format!("{apply}\n{}", keep("%r", "index")));
        !result(&source, "canonicalize", ViewSettings::default()).contains("(s0 - s1)")
    };
    assert_eq!([AFFINE_FACTOR, AFFINE_FACTOR + 1].map(is_regrouped), [true, false]);
}

#[test]
fn operators_that_one_expression_gathers() {
    let expressions = |count: u32| {
        let sums = lines(count as usize, |at| format!("%{at} = emitc.add %{}, %0 : (i32, i32) -> i32", at - 1));
        let source = function("%0: i32", &(sums + &keep(&format!("%{count}"), "i32")));
        result(&source, "form-expressions", ViewSettings::default()).matches("emitc.expression").count()
    };
    assert_eq!([EXPRESSION_SIZE, EXPRESSION_SIZE + 1].map(expressions), [1, 2]);
}

#[test]
fn widths_that_fold() {
    for (op, most) in [("arith.muli", COMPUTED_WIDTH), ("math.ipowi", POWER_WIDTH)] {
        let body = |ty: String| format!("%a = arith.constant 3 : {ty}\n%b = {op} %a, %a : {ty}\n{}", keep("%b", &ty));
        assert_eq!([most, most + 1].map(|width| unfolded(op, &body(format!("i{width}")))), [0, 1], "{op}");
    }
}

#[test]
fn bytes_that_folds_compute() {
    let body = |count: usize| {
        let (narrow, wide) = (format!("tensor<{count}xi8>"), format!("tensor<{count}xi4096>"));
        let constant = format!("arith.constant dense<\"0x{}02\"> : {narrow}", "01".repeat(count - 1));
        // The comparison leaves a result that is short enough to print.
        let widened = format!("%a = {constant}\n%b = arith.extsi %a : {narrow} to {wide}");
        format!("{widened}\n%c = arith.cmpi eq, %b, %b : {wide}\n{}", keep("%c", &format!("tensor<{count}xi1>")))
    };
    let most = FOLDED / 512;
    let is_folded =
        |count| run(&function("", &body(count)), "canonicalize").find_step("Compute a constant", 0).is_some();
    assert_eq!([most, most + 1].map(is_folded), [true, false]);
}

#[test]
fn ops_that_inlining_makes() {
    // The limit is looked at before each call, and each call makes a hundred.
    let callee = lines(100, |_| "memref.store %x, %m[] : memref<i1>".into());
    let callee = function("%x: i1, %m: memref<i1>", &callee).replace("@f", "@g");
    assert_source_limit(INLINED_OPS / 101 + 1, "more than 3906 ops", INLINE_ONLY, |calls| {
        let calls = "call @g(%x, %m) : (i1, memref<i1>) -> ()\n".repeat(calls);
        format!("{callee}{}", function("%x: i1, %m: memref<i1>", &calls))
    });
}

#[test]
fn nesting_that_inlining_makes() {
    let ifs = |levels, core| function("%c: i1", &nest(levels, "scf.if %c {", core, "}"));
    assert_source_limit(INLINED_DEPTH - 54, "more than 100 levels", INLINE_ONLY, |levels| {
        ifs(50, "").replace("@f", "@g") + &ifs(levels, "func.call @g(%c) : (i1) -> ()")
    });
}

#[test]
fn calls_that_a_location_names() {
    let named = |calls: usize| {
        let chain =
            lines(calls - 1, |at| format!("func.func private @f{at}() {{ call @f{}() : () -> ()\nreturn }}", at - 1));
        let leaf = "func.func private @f0() { %m = memref.alloc() : memref<i1>\nreturn }";
        let source = format!("{leaf}\n{chain}{}", function("", &format!("call @f{}() : () -> ()", calls - 1)));
        result(&source, INLINE_ONLY, ViewSettings { locations: true, ..ViewSettings::default() })
            .matches("callsite")
            .count()
    };
    assert_eq!([CALL_SITES - 1, CALL_SITES, CALL_SITES + 1].map(named), [CALL_SITES - 1, CALL_SITES, CALL_SITES]);
}

#[test]
fn loops_that_one_op_becomes() {
    let on_memref = |rank: usize, op: &str| {
        let ty = format!("memref<{}f32>", "2x".repeat(rank));
        function(&format!("%m: {ty}, %x: f32"), &op.replace('T', &ty))
    };
    let message = "has 65 loops, and the limit is 64";
    assert_source_limit(LOOP_NEST, message, "convert-scf-to-cf", |rank| function("", &grid(rank)));
    assert_source_limit(LOOP_NEST, message, "memref-copy-to-loops", |rank| {
        on_memref(rank, "memref.copy %m, %m : T to T")
    });
    assert_source_limit(LOOP_NEST, message, "convert-linalg-to-loops", |rank| {
        on_memref(rank, "linalg.fill ins(%x : f32) outs(%m : T)")
    });
}

#[test]
fn nesting_that_lowering_makes() {
    // The function is a level, and so is each of the 50 loops.
    let ty = format!("memref<{}f32>", "2x".repeat(50));
    assert_source_limit(NESTING - 51, "more than 200 levels", "memref-copy-to-loops", |levels| {
        let copy = format!("memref.copy %m, %m : {ty} to {ty}");
        function(&format!("%c: i1, %m: {ty}"), &nest(levels, "scf.if %c {", &copy, "}"))
    });
}

#[test]
fn transform_scripts() {
    let script = |sequences: String| format!("module attributes {{transform.with_named_sequence}} {{\n{sequences}}}");
    let sequence = |name: &str, body: String| {
        format!(
            "transform.named_sequence @{name}(%h: !transform.any_op {{transform.readonly}}) {{\n{body}transform.yield\n}}\n"
        )
    };
    let include =
        |name: String| format!("transform.include @{name} failures(propagate) (%h) : (!transform.any_op) -> ()\n");
    let errors = |sequences| {
        let session = run(&script(sequences), "transform-interpreter");
        session.outcome().diagnostics.iter().map(|said| said.message.clone()).collect()
    };
    assert_limit(SCRIPT_DEPTH - 1, "more than 64 deep", |depth| {
        let chain = lines(depth - 1, |at| sequence(&format!("s{at}"), include(format!("s{}", at - 1))));
        let main = sequence("__transform_main", include(format!("s{}", depth - 1)));
        errors(sequence("s0", String::new()) + &chain + &main)
    });
    // Each sequence runs a `yield` too.
    assert_limit((SCRIPT_OPS - 1) / 2, "has run 390 ops", |count| {
        errors(sequence("s", String::new()) + &sequence("__transform_main", include("s".into()).repeat(count)))
    });
}
