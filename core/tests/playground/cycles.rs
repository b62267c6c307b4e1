//! In a graph region or an unreachable block, a value may depend on itself. Every pass must leave such a program valid.

use backview::playground::passes;

use super::*;

/// The type `T`, and an op that gives a `T` for the operand `X`.
const OPS: [(&str, &str); 20] = [
    ("memref<4xf32>", "memref.cast X : T to T"),
    ("memref<4xf32>", "memref.assume_alignment X, 8 : T"),
    ("memref<4xf32>", "memref.subview X[0] [4] [1] : T to T"),
    ("memref<4xf32>", "memref.collapse_shape X [[0]] : T into T"),
    ("memref<4xf32>", "func.call @same(X) : (T) -> T"),
    ("i32", "func.call @same(X) : (T) -> T"),
    ("i32", "builtin.unrealized_conversion_cast X : T to T"),
    ("i32", "arith.maxsi X, X : T"),
    ("i32", "emitc.add X, X : (T, T) -> T"),
    ("i1", "arith.select X, X, X : T"),
    ("index", "affine.apply affine_map<(i) -> (i)>(X)"),
    ("index", "affine.apply affine_map<(i) -> (i + 1)>(X)"),
    ("index", "affine.min affine_map<(i) -> (i)>(X)"),
    ("index", "affine.linearize_index [X] by (4) : T"),
    ("index", "affine.delinearize_index X into (4) : T"),
    ("i32", "affine.for %i = 0 to 4 iter_args(%z = X) -> T { affine.yield %z : T }"),
    ("index", "scf.for %i = X to X step X iter_args(%z = X) -> T { scf.yield %z : T }"),
    ("i32", "scf.execute_region -> T { scf.yield X : T }"),
    ("i1", "scf.if X -> T { scf.yield X : T } else { scf.yield X : T }"),
    ("i1", "scf.while (%z = X) : (T) -> T { scf.condition(X) X : T } do { ^do(%w: T): scf.yield %w : T }"),
];

const WITH_OPTIONS: [&str; 4] = [
    "add-out-parameter{compat}",
    "buffer-results-to-out-params{modify-public-functions}",
    "convert-to-emitc{complete}",
    "inline{default-pipeline=''}",
];

/// Cycles of one op and of two, in both kinds of place.
fn programs(ty: &str, op: &str) -> Vec<String> {
    let define = |result: &str, operand| format!("{result} = {}\n", op.replace('X', operand));
    let cycles = [[define("%a", "%a"), String::new()], [define("%a", "%b"), define("%b", "%a")]];
    let bodies = cycles.iter().flat_map(|[first, second]| {
        let unreachable = format!("ub.unreachable\n^one:\n{first}cf.br ^two\n^two:\n{second}return %a : T");
        [format!("{first}{second}\"t.use\"(%a) : (T) -> ()"), format!("func.func @f() -> T {{\n{unreachable}\n}}")]
    });
    bodies
        .map(|body| format!("func.func private @same(%x: T) -> T {{ return %x : T }}\n{body}").replace('T', ty))
        .collect()
}

#[test]
fn no_pass_breaks_a_program_with_a_cycle() {
    let mut sources: Vec<String> = OPS.iter().flat_map(|(ty, op)| programs(ty, op)).collect();
    // A region of an unreachable op may not use that op's result.
    sources.retain(|source| Session::run(&request(source, "")).succeeded());
    assert_eq!(sources.len(), 4 * OPS.len() - 3);
    for pipeline in passes().into_iter().map(|pass| pass.name).chain(WITH_OPTIONS.map(String::from)) {
        for source in &sources {
            let session = run(source, &pipeline);
            let broken = session.outcome().diagnostics.iter().find(|said| said.message.contains("invalid"));
            assert!(broken.is_none(), "{pipeline} on\n{source}\n{broken:?}");
        }
    }
}

#[test]
fn an_op_that_would_be_replaced_by_its_own_result_becomes_poison() {
    let source = "%a = affine.apply affine_map<(i) -> (i)>(%a)\n\"t.use\"(%a) : (index) -> ()";
    let expected = "module {\n  %0 = ub.poison : index\n  \"t.use\"(%0) : (index) -> ()\n}";
    assert_eq!(backview(&["--lower-affine"], source).stdout.trim(), expected);
}
