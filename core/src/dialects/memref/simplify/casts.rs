//! Casts that their users can do without, and copies that do nothing.

use super::{metadata, producer, replace_by_cast, source_of_same_type, start_from};
use crate::dialects::index_list::OpFoldResult;
use crate::dialects::memref::{self, can_cast};
use crate::dialects::views::{Slice, Slicing};
use crate::ir::{DYNAMIC, Dialect, Ir, Op, Type, Value, shapes_agree};
use crate::rewrite::{Attempt, Fold, FoldRule, Rewriter, require};

/// For an op that does the same whatever its memrefs' types say of sizes and layout.
pub const SKIP_CASTS: FoldRule = FoldRule {
    title: "Skip a cast",
    explanation: "`memref.cast` changes only the type, not the buffer, and this op can take the buffer from before the cast.",
    needs: "an operand that a `memref.cast` gives",
    apply: skip_casts,
};

const DROP_IDENTITY: FoldRule = FoldRule {
    title: "Drop a cast to the same type",
    explanation: "The value has that type already.",
    needs: "an operand that has the result's type",
    apply: |ir, op| source_of_same_type(ir, op),
};

const COMPOSE: &str = "Compose two casts";
const COMPOSE_WHY: &str = "One cast can go from the first type to the last.";

pub(super) fn define(d: &mut Dialect) {
    for name in ["load", "store", "dealloc", "prefetch", "dma_start", "dma_wait", "atomic_rmw"] {
        d.extend(&format!("memref.{name}")).folds(&[SKIP_CASTS]);
    }
    d.extend("memref.cast")
        .fold(COMPOSE, COMPOSE_WHY, "a source that a `memref.cast` gives", compose_casts)
        .folds(&[DROP_IDENTITY]);
    d.extend("memref.memory_space_cast")
        .fold(COMPOSE, COMPOSE_WHY, "a source that a `memref.memory_space_cast` gives", compose_space_casts)
        .folds(&[DROP_IDENTITY]);
    d.extend("memref.copy")
        .folds(&[FoldRule { apply: copy_without_casts, ..SKIP_CASTS }])
        .pattern("Erase an empty copy", "A buffer with a size of 0 has no elements.", erase_empty_copy)
        .pattern("Erase a copy onto itself", "Each element gets the value that it has.", erase_self_copy);
    d.extend("memref.reinterpret_cast")
        .fold(
            "Reinterpret the original",
            "`memref.reinterpret_cast` ignores the offset, sizes and strides of its source, so it can skip the view that set them.",
            "a source that is a cast or a view from the start of its buffer",
            skip_view,
        )
        .fold(
            "Drop an idle reinterpretation",
            "It sets the offset, sizes and strides that its source has.",
            "a source with the same static offset, sizes and strides",
            is_idle,
        )
        .pattern(
            "Skip taking a memref apart",
            "The base that was extracted is the allocation of the original memref.",
            skip_metadata,
        )
        .folds_slice_constants(Slicing {
            whole: None,
            part: "result",
            part_type: |ir, op, slice| Some(memref::reinterpreted_type(ir, ir.result_type(op), slice)),
            cast: memref::cast,
        });
}

/// The ranked memref that `value` is a cast of.
pub(super) fn before_cast(ir: &Ir, value: Value) -> Option<Value> {
    let source = ir.operand(ir.defined_by(value, "memref.cast")?, 0);
    (ir.rank(ir.type_of(source)).is_some() && source != value).then_some(source)
}

/// The same, if the cast only forgets: its result's type knows nothing that its source's does not.
pub(super) fn before_forgetful_cast(ir: &Ir, value: Value) -> Option<Value> {
    let numbers = |ty: Type| Some(ir.shape(ty)?.iter().copied().chain(ir.strided(ty)?.numbers()).collect::<Vec<_>>());
    let source = before_cast(ir, value)?;
    let (before, after) = (numbers(ir.type_of(source))?, numbers(ir.type_of(value))?);
    before.into_iter().zip(after).all(|(before, after)| before != DYNAMIC || after == DYNAMIC).then_some(source)
}

/// Uses what was cast in place of each cast, but for the operand `value`: what is stored must keep its type.
pub fn skip_casts(ir: &mut Ir, op: Op) -> Option<Fold> {
    let stores = ir.def(op).operands.first().is_some_and(|group| group.name == "value");
    let mut fold = None;
    for position in usize::from(stores)..ir.operands(op).len() {
        if let Some(source) = before_cast(ir, ir.operand(op, position)) {
            ir.set_operand(op, position, source);
            fold = Some(Fold::InPlace);
        }
    }
    fold
}

fn compose_casts(ir: &mut Ir, op: Op) -> Option<Fold> {
    let source = before_cast(ir, ir.operand(op, 0))?;
    // From 4 by way of `?` to 8 is valid until it runs, but from 4 to 8 is not.
    can_cast(ir, ir.type_of(source), ir.result_type(op)).then(|| start_from(ir, op, source))?
}

fn compose_space_casts(ir: &mut Ir, op: Op) -> Option<Fold> {
    start_from(ir, op, ir.operand(producer(ir, op, "memref.memory_space_cast")?, 0))
}

fn copy_without_casts(ir: &mut Ir, op: Op) -> Option<Fold> {
    let shape = |value| ir.shape(ir.type_of(value));
    let (position, source) = (0..2).find_map(|position| {
        let source = before_forgetful_cast(ir, ir.operand(op, position))?;
        let shapes = shape(source).zip(shape(ir.operand(op, 1 - position)));
        shapes.is_none_or(|(one, other)| shapes_agree(one, other)).then_some((position, source))
    })?;
    ir.set_operand(op, position, source);
    Some(Fold::InPlace)
}

fn erase_empty_copy(rw: &mut Rewriter, op: Op) -> Attempt {
    let is_empty = |&buffer: &Value| rw.shape(rw.type_of(buffer)).is_some_and(|shape| shape.contains(&0));
    require!(rw.operands(op).iter().any(is_empty), "neither type has a size of 0");
    rw.erase_op(op);
    Ok(())
}

fn erase_self_copy(rw: &mut Rewriter, op: Op) -> Attempt {
    require!(rw.get(op, "source") == rw.get(op, "target"), "its source is not its target");
    rw.erase_op(op);
    Ok(())
}

fn skip_view(ir: &mut Ir, op: Op) -> Option<Fold> {
    let starts_at_zero = |&view: &Op| Slice::of(ir, view).offsets.iter().all(|offset| offset.constant(ir) == Some(0));
    let view = producer(ir, op, "memref.reinterpret_cast")
        .or_else(|| producer(ir, op, "memref.cast"))
        .or_else(|| producer(ir, op, "memref.subview").filter(starts_at_zero))?;
    start_from(ir, op, ir.operand(view, 0))
}

/// Equal types are not enough, though MLIR thinks so: a `?` in the layout may hide another stride or offset.
fn is_idle(ir: &mut Ir, op: Op) -> Option<Fold> {
    let ty = ir.result_type(op);
    let is_known = ir.has_static_shape(ty) && ir.strided(ty).is_some_and(|it| it.offset == 0 && it.is_static());
    source_of_same_type(ir, op).filter(|_| is_known)
}

fn skip_metadata(rw: &mut Rewriter, op: Op) -> Attempt {
    let extract = producer(rw, op, "memref.extract_strided_metadata").ok_or("its source is not an extracted base")?;
    let (original, Slice { offsets, sizes, strides }) = (rw.operand(extract, 0), Slice::of(rw, op));
    let given: Vec<OpFoldResult> =
        [offsets, sizes, strides].concat().into_iter().map(|it| it.folded(rw, i64::MIN)).collect();
    if given == metadata::known_parts(rw, extract) {
        return replace_by_cast(rw, op, original);
    }
    rw.set_operand(op, 0, original);
    Ok(())
}
