//! Slices that are the whole, that undo each other, or that can do without a cast.

use super::elements::KEEP_SPLAT;
use super::producer;
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::tensor::{before_forgetful_cast, extract_slice, replace_casting, sizes};
use crate::dialects::views::{Slice, dropped_dims};
use crate::ir::{DYNAMIC, Dialect, Ir, Op, OpSpec, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

const WHOLE: &str = "Drop a slice of everything";
const UNCAST: &str = "Slice before casting";
const UNCAST_WHY: &str = "The cast only forgot static sizes, and the slice can take the tensor from before it.";

pub(super) fn define(d: &mut Dialect) {
    d.extend("tensor.extract_slice")
        .folds(&[KEEP_SPLAT])
        .fold(
            WHOLE,
            "The slice is the whole tensor.",
            "offsets of 0, strides of 1, and the static sizes of its source",
            |ir, op| whole(ir, op, ir.operand(op, 0)),
        )
        .fold(
            "Read the slice that was inserted",
            "That box of the tensor has just been set to this value.",
            "a source that a `tensor.insert_slice` of the same box and type gives",
            |ir, op| {
                let insert = producer(ir, op, "tensor.insert_slice").ok().filter(|&it| have_one_box(ir, op, it))?;
                Some(ir.operand(insert, 0)).filter(|&part| ir.type_of(part) == ir.result_type(op)).map(Into::into)
            },
        )
        .pattern(UNCAST, UNCAST_WHY, extract_uncast);
    d.extend("tensor.insert_slice")
        .fold(
            WHOLE,
            "The slice replaces the whole tensor.",
            "offsets of 0, strides of 1, and the static sizes of its destination",
            |ir, op| whole(ir, op, ir.operand(op, 1)),
        )
        .fold(
            "Skip an overwritten slice",
            "This slice replaces all that the earlier one put there.",
            "a destination that a `tensor.insert_slice` of the same box and type gives",
            skip_overwritten,
        )
        .fold(
            "Drop a slice that is put back",
            "The slice goes unchanged into the place that it came from.",
            "a source that is the same box of its destination",
            |ir, op| {
                let extract = producer(ir, op, "tensor.extract_slice").ok().filter(|&it| have_one_box(ir, op, it))?;
                (ir.operand(extract, 0) == ir.operand(op, 1)).then(|| ir.operand(op, 1).into())
            },
        )
        .fold("Drop an empty slice", "It has no element to insert.", "a size of 0", |ir, op| {
            Slice::of(ir, op).sizes.iter().any(|size| size.constant(ir) == Some(0)).then(|| ir.operand(op, 1).into())
        })
        .pattern(UNCAST, UNCAST_WHY, insert_uncast);
    d.extend("tensor.parallel_insert_slice").pattern(UNCAST, UNCAST_WHY, insert_uncast);
}

/// The op's source, if the slice is all of `tensor` and changes no type.
fn whole(ir: &Ir, op: Op, tensor: Value) -> Option<Fold> {
    let source = ir.operand(op, 0);
    (ir.type_of(source) == ir.result_type(op) && Slice::of(ir, op).covers(ir, sizes(ir, tensor))).then(|| source.into())
}

fn have_one_box(ir: &Ir, op: Op, other: Op) -> bool {
    Slice::of(ir, op) == Slice::of(ir, other)
}

fn skip_overwritten(ir: &mut Ir, op: Op) -> Option<Fold> {
    let earlier = ir.defined_by(ir.operand(op, 1), "tensor.insert_slice").filter(|&earlier| earlier != op)?;
    (ir.get_type(earlier, "source") == ir.get_type(op, "source") && have_one_box(ir, op, earlier)).then(|| {
        ir.set_operand(op, 1, ir.operand(earlier, 1));
        Fold::InPlace
    })
}

/// A constant among the lists is first written into the op.
fn settled_slice(ir: &Ir, op: Op) -> Attempt<Slice> {
    require!(
        ir.operands(op).iter().all(|&it| ir.constant_int(it).is_none()),
        "an offset, size or stride is a constant operand"
    );
    Ok(Slice::of(ir, op))
}

fn extract_uncast(rw: &mut Rewriter, op: Op) -> Attempt {
    let source =
        before_forgetful_cast(rw, rw.operand(op, 0)).ok_or("its source is not a cast that only forgets sizes")?;
    let slice = settled_slice(rw, op)?;
    require!(slice.check_in_bounds(sizes(rw, source)).is_ok(), "the slice would be out of bounds");
    rw.replace_with(op, extract_slice(rw, source, &slice, rw.result_type(op)));
    Ok(())
}

fn insert_uncast(rw: &mut Rewriter, op: Op) -> Attempt {
    let old = [rw.operand(op, 0), rw.operand(op, 1)];
    let [source, dest] = old.map(|operand| before_forgetful_cast(rw, operand).unwrap_or(operand));
    require!([source, dest] != old, "neither tensor is a cast that only forgets sizes");
    let mut slice = settled_slice(rw, op)?;
    let dropped = dropped_dims(&slice.shape(), sizes(rw, old[0]), |&size| size == 1).unwrap_or_default();
    let kept = slice.sizes.iter_mut().zip(dropped).filter(|(_, is_dropped)| !is_dropped);
    for ((size, _), &stated) in kept.zip(sizes(rw, source)).filter(|it| *it.1 != DYNAMIC) {
        *size = OpFoldResult::Static(stated);
    }
    require!(slice.check_in_bounds(sizes(rw, dest)).is_ok(), "the slice would be out of bounds");
    let (def, results) = (rw.shared_def(op), vec![rw.type_of(dest); rw.results(op).len()]);
    let new = rw.insert(slice.add_to(rw, OpSpec::new(&def.name).operand(source).operand(dest).results(&results)));
    replace_casting(rw, op, new);
    Ok(())
}
