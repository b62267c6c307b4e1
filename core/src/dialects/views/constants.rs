//! The one pattern that writes constant offsets, sizes and strides into the op that has them.

use super::Slice;
use crate::dialects::index_list::OpFoldResult;
use crate::ir::{Ir, Op, OpDef, OpSpec, Trait, Type, Value};
use crate::rewrite::{Attempt, Cursor, Rewriter, require};

/// What the pattern must know of an op that has a [`Slice`].
pub struct Slicing {
    /// The operand whose shape the slice must lie within, if there is one.
    pub whole: Option<&'static str>,
    /// The operand or result that has the slice's shape.
    pub part: &'static str,
    /// The type of `part`, were the op to have this slice.
    pub part_type: fn(&Ir, Op, &Slice) -> Option<Type>,
    /// Goes between the old type of `part` and the new.
    pub cast: fn(Value, Type) -> OpSpec<'static>,
}

impl OpDef {
    pub fn folds_slice_constants(&mut self, slicing: Slicing) -> &mut Self {
        self.with(slicing).pattern(
            "Make a slice static",
            "A constant offset, size or stride can be written in the op, and so in its type; a cast keeps the old type.",
            make_static,
        )
    }
}

fn make_static(rw: &mut Rewriter, op: Op) -> Attempt {
    let def = rw.shared_def(op);
    let slicing = def.record::<Slicing>().ok_or("it has no offsets, sizes and strides")?;
    let old = Slice::of(rw, op);
    let slice = with_constants(rw, old.clone(), slicing.whole.is_some());
    require!(slice != old, "no offset, size or stride is a constant that can be made static");
    let bounds = slicing.whole.and_then(|whole| rw.shape(rw.get_type(op, whole)));
    require!(bounds.is_none_or(|shape| slice.check_in_bounds(shape).is_ok()), "the slice would be out of bounds");
    let ty = (slicing.part_type)(rw, op, &slice).ok_or("no type describes the slice that it would have")?;

    let part = rw.get(op, slicing.part);
    let (is_result, old_type) = (rw.results(op).contains(&part), rw.type_of(part));
    let mut operands = rw.operands(op)[..rw.group_range(op, "offsets").start].to_vec();
    if !is_result && ty != old_type {
        let before = Cursor::Before(place_for_cast(rw, op));
        operands[rw.group_range(op, slicing.part).start] =
            rw.at(before, |rw| rw.insert_value((slicing.cast)(part, ty)));
    }
    let results = if is_result { vec![ty] } else { rw.types_of(rw.results(op)) };
    let spec = operands.into_iter().fold(OpSpec::new(&def.name), OpSpec::operand).results(&results);
    let spec = slice.add_to(rw, spec);
    if is_result {
        replace_and_cast(rw, op, spec, slicing.cast);
    } else {
        rw.replace_with(op, spec);
    }
    Ok(())
}

/// Where there are bounds, one list at a time: a later one that would break them then holds no earlier one back.
fn with_constants(ir: &Ir, mut slice: Slice, has_bounds: bool) -> Slice {
    for (list, least) in [(&mut slice.offsets, 0), (&mut slice.sizes, 0), (&mut slice.strides, i64::MIN)] {
        let folded: Vec<OpFoldResult> = list.iter().map(|entry| entry.folded(ir, least)).collect();
        if std::mem::replace(list, folded) != *list && has_bounds {
            break;
        }
    }
    slice
}

/// A terminator such as `scf.forall.in_parallel` holds nothing but the ops that it is for.
fn place_for_cast(ir: &Ir, op: Op) -> Op {
    ir.parent_op(op).filter(|&parent| ir.has_trait(parent, Trait::Terminator)).unwrap_or(op)
}

/// Replaces `op` with an op whose one result may have a sharper type, and casts that back if it has.
pub fn replace_and_cast(rw: &mut Rewriter, op: Op, spec: OpSpec, cast: fn(Value, Type) -> OpSpec<'static>) {
    let (new, ty) = (rw.insert(spec), rw.result_type(op));
    let (old, sharper) = (rw.result(op), rw.result(new));
    let value = if rw.type_of(sharper) == ty { sharper } else { rw.insert_value(cast(sharper, ty)) };
    rw.note_successor(op, new);
    rw.replace_all_uses(old, value);
    rw.inherit_name(old, sharper);
    rw.erase_op(op);
}
