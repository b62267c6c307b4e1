//! Simplifying `scf.parallel`.

use super::end_of;
use super::trip_count::{repeating, trip_counts};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::scf::{Parallel, inline_reductions, parallel};
use crate::ir::{Dialect, Ir, Op, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.parallel")
        .pattern(
            "Remove a loop that never runs",
            "One dimension is empty, so its results are its initial values.",
            remove,
        )
        .pattern(
            "Drop dimensions of one point",
            "The variable of such a dimension is its lower bound, and with no other left the body runs once.",
            drop_unit_dimensions,
        )
        .pattern(
            "Merge nested parallel loops",
            "The inner bounds do not depend on the outer variables, so one grid covers both loops.",
            merge_nested,
        );
}

fn counts(ir: &Ir, op: Op) -> Vec<Option<u128>> {
    trip_counts(ir, &Parallel::of(ir, op).bounds.map(|list| list.into_iter().map(OpFoldResult::Dynamic).collect()))
}

fn remove(rewriter: &mut Rewriter, op: Op) -> Attempt {
    require!(counts(rewriter, op).contains(&Some(0)), "no dimension is known to be empty");
    rewriter.replace_op(op, &Parallel::of(rewriter, op).inits);
    Ok(())
}

fn drop_unit_dimensions(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (Parallel { bounds, inits, body, variables }, counts) = (Parallel::of(rewriter, op), counts(rewriter, op));
    require!(counts.contains(&Some(1)), "no dimension is known to have one point");
    for dimension in (0..counts.len()).filter(|&it| counts[it] == Some(1)) {
        rewriter.replace_all_uses(variables[dimension], bounds[0][dimension]);
    }
    let variables = repeating(&variables, &counts);
    if variables.is_empty() {
        let results = inline_reductions(rewriter, end_of(rewriter, body), &inits);
        rewriter.inline_block(body, Cursor::Before(op), &[]);
        rewriter.replace_op(op, &results);
    } else {
        rewriter.set_args(body, &variables);
        replace(rewriter, op, op, bounds.map(|list| repeating(&list, &counts)), &inits);
    }
    Ok(())
}

fn merge_nested(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let outer = Parallel::of(rewriter, op);
    let is_alone = |&it: &Op| rewriter.is(it, "scf.parallel") && rewriter.next_op(it) == rewriter.last_op(outer.body);
    let nested = rewriter.first_op(outer.body).filter(is_alone).ok_or("its body is not one `scf.parallel` alone")?;
    let inner = Parallel::of(rewriter, nested);
    let is_dependent = inner.bounds.iter().flatten().any(|&bound| rewriter.is_defined_inside(bound, op));
    require!(!is_dependent, "the inner loop's bounds depend on its variables");
    require!(outer.inits.is_empty() && inner.inits.is_empty(), "one of the loops has reductions");
    rewriter.set_args(outer.body, &[]);
    rewriter.set_args(inner.body, &[outer.variables, inner.variables].concat());
    replace(rewriter, op, nested, [0, 1, 2].map(|it| [&outer.bounds[it][..], &inner.bounds[it]].concat()), &[]);
    Ok(())
}

/// Replaces `op` with a loop over other bounds, which has the body of `donor`.
fn replace(rewriter: &mut Rewriter, op: Op, donor: Op, bounds: [Vec<Value>; 3], inits: &[Value]) {
    let body = rewriter.take_region(rewriter.regions(donor)[0]);
    rewriter.replace_with(op, parallel(rewriter, bounds.each_ref().map(Vec::as_slice), inits, body));
}
