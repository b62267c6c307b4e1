//! Simplifying `scf.for`.

use super::trip_count::trip_count;
use super::{carry_uncast, end_of, more_static_source, only_yields, replace_with_block, tensor_cast, yielded};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::scf::For;
use crate::ir::{Dialect, Ir, Op};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.for")
        .pattern(
            "Remove a loop that never runs",
            "Its bounds allow no round, so its results are its initial values.",
            remove,
        )
        .pattern(
            "Unwrap a loop that runs once",
            "Its bounds allow one round, so its body can stand in its place.",
            unwrap,
        )
        .pattern(
            "Remove an empty loop",
            "It is sure to run, does nothing, and yields the same values from outside in every round.",
            remove_empty,
        )
        .pattern(
            "Carry a tensor uncast",
            "The cast only forgets sizes, so the loop can carry its source, and cast inside.",
            move_cast_inside,
        );
}

fn rounds(ir: &Ir, op: Op) -> Attempt<u128> {
    let For { lower, upper, step, is_unsigned, .. } = For::of(ir, op);
    Ok(trip_count(ir, [lower, upper, step].map(OpFoldResult::Dynamic), is_unsigned)
        .ok_or("how often it runs is not known")?)
}

fn remove(rewriter: &mut Rewriter, op: Op) -> Attempt {
    require!(rounds(rewriter, op)? == 0, "it runs");
    let inits = For::of(rewriter, op).inits.to_vec();
    rewriter.replace_op(op, &inits);
    Ok(())
}

fn unwrap(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let rounds = rounds(rewriter, op)?;
    require!(rounds == 1, "it runs {} times", rounds);
    let For { lower, inits, body, .. } = For::of(rewriter, op);
    let values = [&[lower], inits].concat();
    replace_with_block(rewriter, op, body, &values);
    Ok(())
}

fn remove_empty(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let body = For::of(rewriter, op).body;
    require!(only_yields(rewriter, body), "its body is not empty");
    require!(rounds(rewriter, op)? > 0, "it never runs");
    let results = yielded(rewriter, body);
    require!(!results.iter().any(|&value| rewriter.is_defined_inside(value, op)), "it yields one of its own arguments");
    rewriter.replace_op(op, &results);
    Ok(())
}

fn move_cast_inside(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let For { inits, carried, body, .. } = For::of(rewriter, op);
    let used_once = (0..inits.len()).filter(|&lane| rewriter.only_use(rewriter.results(op)[lane]).is_some());
    let found = used_once.filter_map(|lane| Some((lane, more_static_source(rewriter, inits[lane])?))).next();
    let (lane, source) =
        found.ok_or("no value whose result is used once starts as a `tensor.cast` that forgets sizes")?;
    let (arg, terminator) = (carried[lane], end_of(rewriter, body));
    carry_uncast(rewriter, op, 3 + lane, arg, source);
    let cast = tensor_cast(rewriter.operand(terminator, lane), rewriter.type_of(source));
    let cast = rewriter.move_cursor(Cursor::Before(terminator)).insert_value(cast);
    rewriter.set_operand(terminator, lane, cast);
    Ok(())
}
