//! The loops over several dimensions, which turn into simpler loops first.

use super::branches::check_room;
use crate::dialects::scf::{self, Parallel, end_of};
use crate::ir::{Op, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, check_loop_nest, require};

pub(super) fn lower_forall(rewriter: &mut Rewriter, op: Op) -> Attempt {
    require!(rewriter.results(op).is_empty(), "it has shared outputs, so it must be bufferized first");
    let body = rewriter.body(op).ok_or("it has no body")?;
    check_loop_nest(rewriter, op, rewriter.args(body).len())?;
    check_room(rewriter, op)?;
    let bounds = scf::forall_bounds(rewriter, op);
    let bounds: [Vec<Value>; 3] =
        bounds.map(|list| list.into_iter().map(|bound| bound.materialize(rewriter)).collect());
    rewriter.erase_op(end_of(rewriter, body));
    if bounds[0].is_empty() {
        rewriter.inline_block(body, Cursor::Before(op), &[]);
        rewriter.erase_op(op);
        return Ok(());
    }
    rewriter.at(Cursor::EndOf(body), |rewriter| rewriter.insert(scf::reduce(&[], &[])));
    let region = rewriter.take_region(rewriter.regions(op)[0]);
    rewriter.replace_with(op, scf::parallel(rewriter, bounds.each_ref().map(Vec::as_slice), &[], region));
    Ok(())
}

pub(super) fn lower_parallel(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let Parallel { bounds, inits: mut carried, body, variables } = Parallel::of(rewriter, op);
    check_loop_nest(rewriter, op, variables.len())?;
    check_room(rewriter, op)?;
    let (mut loops, loc) = (Vec::new(), rewriter.loc);
    rewriter.set_args(body, &[]);
    for (dimension, variable) in variables.into_iter().enumerate() {
        let region = rewriter.new_region();
        let block = rewriter.append_block(region, &[], loc);
        rewriter.set_args(block, &[variable]);
        let nested =
            rewriter.insert(scf::for_op(rewriter, bounds.each_ref().map(|it| it[dimension]), &carried, region));
        if !loops.is_empty() {
            rewriter.insert(scf::yield_op(rewriter.results(nested)));
        }
        carried = rewriter.add_args_like(block, carried);
        rewriter.cursor = Cursor::EndOf(block);
        loops.push(nested);
    }
    let reduced = scf::inline_reductions(rewriter, end_of(rewriter, body), &carried);
    rewriter.inline_block(body, rewriter.cursor, &[]);
    rewriter.insert(scf::yield_op(&reduced));
    let results = rewriter.results(loops[0]).to_vec();
    rewriter.note_successor(op, loops[0]);
    rewriter.replace_op(op, &results);
    Ok(())
}
