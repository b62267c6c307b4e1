//! Casts that cancel, or that move into the op before or after them.

use super::{producer, source_of_same_type};
use crate::dialects::index_list::{self, OpFoldResult};
use crate::dialects::tensor::{
    SharpensResult, before_forgetful_cast, cast, empty_like, extract_slice, joined_shape, remake, replace_casting,
    says_as_much, sizes,
};
use crate::dialects::views::{Slice, dropped_dims};
use crate::ir::{DYNAMIC, Dialect, Ir, Op, OpSpec, Type, Value};
use crate::rewrite::{Attempt, FoldRule, Pattern, Rewriter, require};

/// The title and the explanation of the pattern that calls [`take_uncast`].
pub const TAKE_UNCAST_WORDS: (&str, &str) = (
    "Take a tensor uncast",
    "The cast only forgot static sizes. The op can take the tensor from before it, and a cast of its result gives users the old type.",
);

/// For an op in destination style whose rules hold for any sizes that its operands' types may state.
const TAKE_UNCAST: Pattern =
    Pattern::new(TAKE_UNCAST_WORDS.0, TAKE_UNCAST_WORDS.1, |rw, op| take_uncast(rw, op).map(drop));

pub const CAST_DESTINATION: Pattern = Pattern::new(
    "Give a destination static sizes",
    "A result has the sizes of its destination, so casting the destination lets the structured op give the sharper type itself.",
    cast_destination,
);

const DROP_IDENTITY: FoldRule = FoldRule {
    title: "Drop a cast to the same type",
    explanation: "The value has that type already.",
    needs: "an operand that has the result's type",
    apply: |ir, op| source_of_same_type(ir, op),
};

const SHARPEN: &str = "Move a cast into its source";

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.bitcast").folds(&[DROP_IDENTITY]).pattern(
        "Compose two casts",
        "One bitcast can go from the first type to the last.",
        |rw, op| {
            let source = rw.operand(producer(rw, op, "tensor.bitcast")?, 0);
            let shapes = rw.shape(rw.type_of(source)).zip(rw.shape(rw.result_type(op)));
            require!(
                shapes.is_none_or(|(from, to)| joined_shape(from, to).is_some()),
                "the two casts contradict each other"
            );
            rw.replace_with(op, OpSpec::new("tensor.bitcast").operand(source).result(rw.result_type(op)));
            Ok(())
        },
    );
    d.extend("tensor.cast")
        .folds(&[DROP_IDENTITY])
        .patterns(&[CAST_DESTINATION])
        .pattern("Compose two casts", "One cast can go from the first type to the last.", compose)
        .pattern(
            SHARPEN,
            "The cast says how large the slice is, so the slice can state those sizes itself.",
            sharpen_slice,
        )
        .pattern(
            "Make an empty tensor static",
            "The cast says how large the tensor is, so it can be made with those sizes.",
            sharpen_empty,
        );
    d.extend("tensor.insert").patterns(&[TAKE_UNCAST]);
}

/// The operands of `op`, each from before a cast that only forgets sizes, if there is any such cast.
pub fn uncast_operands(ir: &Ir, op: Op) -> Attempt<Vec<Value>> {
    let mut operands = ir.operands(op).iter();
    require!(
        operands.any(|&it| before_forgetful_cast(ir, it).is_some()),
        "no operand is a cast that only forgets sizes"
    );
    Ok(ir.operands(op).iter().map(|&operand| before_forgetful_cast(ir, operand).unwrap_or(operand)).collect())
}

/// Gives the op that has replaced `op`.
pub fn take_uncast(rw: &mut Rewriter, op: Op) -> Attempt<Op> {
    let operands = uncast_operands(rw, op)?;
    let mut results = rw.types_of(&operands[rw.dps_init_range(op)]);
    results.retain(|&ty| rw.is_tensor(ty));
    let new = remake(rw, op, &operands, &results);
    replace_casting(rw, op, new);
    Ok(new)
}

/// The dialect of the producer knows what else has to change with a destination's type.
fn cast_destination(rw: &mut Rewriter, op: Op) -> Attempt {
    let source = rw.operand(op, 0);
    let producer = rw.defining_op(source).filter(|&producer| rw.parent_block(producer) == rw.parent_block(op));
    let sharpens = producer.and_then(|producer| rw.record::<SharpensResult>(producer));
    let sharpen = sharpens.ok_or("its source is not the result of a structured op in the same block")?.0;
    require!(says_as_much(rw, rw.result_type(op), rw.type_of(source)), "it forgets sizes");
    let sharper = sharpen(rw, source, rw.result_type(op))?;
    rw.replace_op(op, &[sharper]);
    Ok(())
}

fn compose(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = producer(rw, op, "tensor.cast")?;
    let source = rw.operand(earlier, 0);
    let join = |types: &[Type]| {
        let mut ranked = types.iter().filter_map(|&ty| rw.shape(ty));
        ranked.next().map(|first| ranked.try_fold(first.to_vec(), |known, shape| joined_shape(&known, shape)))
    };
    let [from, between, to] = [rw.type_of(source), rw.result_type(earlier), rw.result_type(op)];
    let all = join(&[from, between, to]);
    require!(all != Some(None), "the two casts contradict each other");
    require!(all == join(&[from, to]), "the type between the casts states a size that the others do not");
    rw.replace_with(op, cast(source, to));
    Ok(())
}

/// The op called `name` whose result `op` casts to a type that says more.
fn blunt_producer(ir: &Ir, op: Op, name: &'static str) -> Attempt<Op> {
    let producer = producer(ir, op, name)?;
    require!(says_as_much(ir, ir.result_type(op), ir.result_type(producer)), "it forgets sizes");
    Ok(producer)
}

fn sharpen_slice(rw: &mut Rewriter, op: Op) -> Attempt {
    let earlier = blunt_producer(rw, op, "tensor.extract_slice")?;
    let (mut slice, source) = (Slice::of(rw, earlier), rw.operand(earlier, 0));
    let dropped = dropped_dims(&slice.shape(), sizes(rw, rw.result(earlier)), |&size| size == 1).unwrap_or_default();
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, is_dropped)| !is_dropped);
    for ((size, _), &stated) in kept.zip(sizes(rw, rw.result(op))).filter(|it| *it.1 != DYNAMIC) {
        *size = OpFoldResult::Static(stated);
    }
    require!(slice.check_in_bounds(sizes(rw, source)).is_ok(), "the slice would be out of bounds");
    rw.replace_with(op, extract_slice(rw, source, &slice, rw.result_type(op)));
    Ok(())
}

fn sharpen_empty(rw: &mut Rewriter, op: Op) -> Attempt {
    let empty = blunt_producer(rw, op, "tensor.empty")?;
    let old = index_list::join(sizes(rw, rw.result(empty)), rw.operands(empty));
    let size =
        |(old, &stated): (OpFoldResult, &i64)| if stated == DYNAMIC { old } else { OpFoldResult::Static(stated) };
    let new: Vec<OpFoldResult> = old.into_iter().zip(sizes(rw, rw.result(op))).map(size).collect();
    rw.replace_with(op, empty_like(rw, rw.result_type(op), &new));
    Ok(())
}
