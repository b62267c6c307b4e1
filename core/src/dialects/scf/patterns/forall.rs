//! Simplifying `scf.forall`.

use super::trip_count::{repeating, trip_counts};
use super::{carry_uncast, end_of, more_static_source};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::scf::forall::BOUNDS;
use crate::dialects::scf::{forall_args, forall_bounds};
use crate::ir::{Attr, Block, Dialect, Ir, Op, OpParts, Type, Value};
use crate::rewrite::{Attempt, Cursor, Pattern, Rewriter, require};

/// For `tensor.dim`.
pub const DIM_OF_FORALL: Pattern = Pattern::new(
    "Measure the shared output",
    "A result of `scf.forall` has the sizes of the tensor that it starts as.",
    measure_output,
);

pub(super) fn define(d: &mut Dialect) {
    d.extend("scf.forall")
        .pattern(
            "Carry a tensor uncast",
            "The cast only forgets sizes, so the loop can share its source, and cast inside.",
            move_casts_inside,
        )
        .pattern("Make bounds static", "A bound that is a constant can be written into the op.", make_bounds_static)
        .pattern(
            "Drop idle outputs",
            "An output that is never written is the tensor it starts as, and one whose result is unused need not be written.",
            drop_idle_outputs,
        )
        .pattern("Remove a loop that never runs", "One dimension is empty, so its outputs stay as they start.", remove)
        .pattern(
            "Drop dimensions of one point",
            "The variable of such a dimension is its lower bound, and with no other left the body runs once.",
            drop_unit_dimensions,
        )
        .pattern(
            "Fix a variable of one value",
            "A dimension that is mapped to hardware stays, but with one point its variable is its lower bound.",
            fix_variables,
        );
}

fn body(ir: &Ir, op: Op) -> Block {
    ir.body(op).expect("a valid loop has a body")
}

/// The ops in the terminator, each with the number of the shared output that it writes.
fn insertions(ir: &Ir, op: Op) -> Attempt<Vec<(Op, usize)>> {
    let rank = forall_args(ir, op).0.len();
    let numbered = |it| {
        require!(ir.is(it, "tensor.parallel_insert_slice"), "what its {} writes is not known", it);
        Ok((it, ir.value_position(ir.get(it, "dest")) - rank))
    };
    ir.children(end_of(ir, body(ir, op))).map(numbered).collect()
}

fn set_bounds(rewriter: &mut Rewriter, op: Op, bounds: &[Vec<OpFoldResult>; 3]) {
    for ((_, group, prop), list) in BOUNDS.into_iter().zip(bounds) {
        let (statics, values) = index_list::split(list);
        rewriter.set_group(op, group, &values);
        rewriter.set_prop(op, prop, rewriter.ints_attr(Type::I64, statics));
    }
}

/// The trip counts of a loop whose dimensions may be taken away.
fn unmapped_counts(ir: &Ir, op: Op) -> Attempt<Vec<Option<u128>>> {
    let mapping = ir.prop(op, "mapping").and_then(|mapping| ir.as_array(mapping)).unwrap_or_default();
    require!(mapping.is_empty(), "its dimensions are mapped to hardware");
    Ok(trip_counts(ir, &forall_bounds(ir, op)))
}

fn measure_output(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let source = rewriter.operand(op, 0);
    let forall = rewriter.defined_by(source, "scf.forall").ok_or("its tensor is not a result of `scf.forall`")?;
    rewriter.set_operand(op, 0, rewriter.group(forall, "outputs")[rewriter.value_position(source)]);
    Ok(())
}

fn move_casts_inside(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let outputs = rewriter.group_range(op, "outputs").zip(forall_args(rewriter, op).1.to_vec());
    let casts =
        outputs.filter_map(|(it, arg)| Some((it, arg, more_static_source(rewriter, rewriter.operand(op, it))?)));
    let (casts, insertions): (Vec<_>, _) = (casts.collect(), insertions(rewriter, op)?);
    require!(!casts.is_empty(), "no output starts as a `tensor.cast` that forgets sizes");
    for (position, arg, source) in casts.into_iter().rev() {
        carry_uncast(rewriter, op, position, arg, source);
    }
    for (insertion, output) in insertions {
        rewriter.set_operand(insertion, 1, forall_args(rewriter, op).1[output]);
    }
    Ok(())
}

fn make_bounds_static(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let bounds = forall_bounds(rewriter, op);
    let folded = bounds.each_ref().map(|list| list.iter().map(|bound| bound.folded(rewriter, i64::MIN)).collect());
    require!(folded != bounds, "none of its dynamic bounds is a constant");
    set_bounds(rewriter, op, &folded);
    Ok(())
}

fn drop_idle_outputs(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (insertions, results) = (insertions(rewriter, op)?, rewriter.results(op).to_vec());
    let mut keeps = vec![false; results.len()];
    insertions.iter().for_each(|&(_, output)| keeps[output] = rewriter.is_used(results[output]));
    require!(keeps.contains(&false), "each output is written, and its result is used");
    insertions
        .into_iter()
        .filter(|&(_, output)| !keeps[output])
        .for_each(|(insertion, _)| rewriter.erase_op(insertion));
    let (variables, shared) = forall_args(rewriter, op);
    let (mut args, shared, mut outputs) = (variables.to_vec(), shared.to_vec(), Vec::new());
    for (lane, output) in rewriter.group(op, "outputs").to_vec().into_iter().enumerate() {
        if keeps[lane] {
            args.push(shared[lane]);
            outputs.push(output);
        } else {
            rewriter.replace_all_uses(shared[lane], output);
            rewriter.replace_all_uses(results[lane], output);
        }
    }
    let body = body(rewriter, op);
    rewriter.set_args(body, &args);
    rewriter.set_group(op, "outputs", &outputs);
    rewriter.retain_results(op, &keeps);
    Ok(())
}

fn remove(rewriter: &mut Rewriter, op: Op) -> Attempt {
    require!(unmapped_counts(rewriter, op)?.contains(&Some(0)), "no dimension is known to be empty");
    let outputs = rewriter.group(op, "outputs").to_vec();
    rewriter.replace_op(op, &outputs);
    Ok(())
}

fn drop_unit_dimensions(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (counts, insertions) = (unmapped_counts(rewriter, op)?, insertions(rewriter, op)?);
    require!(counts.is_empty() || counts.contains(&Some(1)), "no dimension is known to have one point");
    replace_fixed_variables(rewriter, op, &counts);
    let (variables, shared) = forall_args(rewriter, op);
    let (variables, shared, body) = (repeating(variables, &counts), shared.to_vec(), body(rewriter, op));
    rewriter.set_args(body, &[&variables[..], &shared].concat());
    if variables.is_empty() {
        unwrap(rewriter, op, &insertions);
    } else {
        set_bounds(rewriter, op, &forall_bounds(rewriter, op).map(|list| repeating(&list, &counts)));
    }
    Ok(())
}

/// Runs the body of a loop without variables in its place, and then its insertions, one after the other.
fn unwrap(rewriter: &mut Rewriter, op: Op, insertions: &[(Op, usize)]) {
    let (body, mut outputs) = (body(rewriter, op), rewriter.group(op, "outputs").to_vec());
    let terminator = end_of(rewriter, body);
    rewriter.inline_block(body, Cursor::Before(op), &outputs);
    for &(insertion, output) in insertions {
        let mut operands = rewriter.operands(insertion).to_vec();
        operands[1] = outputs[output];
        let parts = OpParts {
            name: rewriter.name("tensor.insert_slice"),
            operands: &operands,
            results: &[rewriter.type_of(outputs[output])],
            attrs: Attr::EMPTY_DICT,
            ..rewriter.bare_parts(insertion)
        };
        let sequential = rewriter.assemble_op(parts);
        rewriter.move_op(sequential, Cursor::Before(op));
        outputs[output] = rewriter.result(sequential);
    }
    rewriter.erase_op(terminator);
    rewriter.replace_op(op, &outputs);
}

fn fix_variables(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let counts = trip_counts(rewriter, &forall_bounds(rewriter, op));
    require!(replace_fixed_variables(rewriter, op, &counts), "no variable in use is known to have one value");
    Ok(())
}

/// Tells whether any was in use.
fn replace_fixed_variables(rewriter: &mut Rewriter, op: Op, counts: &[Option<u128>]) -> bool {
    let [lower, ..] = forall_bounds(rewriter, op);
    let dimensions = forall_args(rewriter, op).0.iter().copied().zip(lower).zip(counts);
    let fixed = dimensions.filter(|&((variable, _), &count)| count == Some(1) && rewriter.is_used(variable));
    let fixed: Vec<(Value, OpFoldResult)> = fixed.map(|(pair, _)| pair).collect();
    for &(variable, lower) in &fixed {
        let lower = lower.materialize(rewriter);
        rewriter.replace_all_uses(variable, lower);
    }
    !fixed.is_empty()
}
