//! Views that say something else of the same memory: another type, space, layout or element.

use super::rules::*;
use crate::dialects::constraints::{ANY_MEMREF, INDEX, MEMREF};
use crate::dialects::index_list;
use crate::dialects::views::Slice;
use crate::dialects::views::reassociation::spell_size;
use crate::interfaces::Observation;
use crate::ir::{
    DYNAMIC, Dialect, Ir, Op, OpDef, Result, Strided, Type, TypeConstraint, ensure, error, list, shapes_agree,
    type_constraint,
};

const BYTES: TypeConstraint =
    type_constraint!("a memref of `i8` of rank 1", RankedMemRef, Rank(list![1]), Element(list![Exactly(Type::I8)]));

pub(super) fn define(d: &mut Dialect) {
    conversion(d.op("memref.cast", "The same buffer, in a type that says more or less of its shape and layout."))
        .result_name("cast")
        .cast_like()
        .verify(verify_same_space)
        .verify(|ir, op| check_cast_layouts(ir, ir.get_type(op, "source"), ir.result_type(op)));

    conversion(d.op("memref.memory_space_cast", "The same buffer, addressed in another memory space."))
        .result_name("memspacecast")
        .verify(verify_space_cast);

    d.op("memref.reinterpret_cast", "A view of a memref's allocation, with any offset, sizes and strides.")
        .operand("source", ANY_MEMREF)
        .slices()
        .result("result", STRIDED)
        .format(
            "$source `to` `offset` `` `:` custom<DynamicIndexList>($offsets, $static_offsets) `,` `sizes` `` `:` \
             custom<DynamicIndexList>($sizes, $static_sizes) `,` `strides` `` `:` custom<DynamicIndexList>($strides, \
             $static_strides) attr-dict `:` type($source) `to` type($result)",
        )
        .result_name("reinterpret_cast")
        .verify(verify_same_space)
        .verify(verify_same_element)
        .verify(verify_reinterpretation)
        .views("source")
        .observes("source", |_, _| Observation::Layout)
        .pure();

    d.op("memref.view", "A view of a buffer of bytes as elements of another type.")
        .operand("source", BYTES)
        .operand("byte_shift", INDEX)
        .operands("sizes", INDEX)
        .result("result", MEMREF)
        .format("$source `[` $byte_shift `]` `` `[` $sizes `]` attr-dict `:` type($source) `to` type($result)")
        .result_name("view")
        .verify(verify_identity_layouts)
        .verify(verify_same_space)
        .verify(|ir, op| check_dynamic_sizes(ir, op, "sizes"))
        .views("source")
        .shifts_base_by("byte_shift")
        .pure();
}

fn conversion(def: &mut OpDef) -> &mut OpDef {
    def.operand("source", ANY_MEMREF)
        .result("dest", ANY_MEMREF)
        .format("$source attr-dict `:` type($source) `to` type($dest)")
        .verify(verify_same_element)
        .views("source")
        .pure()
}

/// Whether `memref.cast` can go from one type to the other.
pub fn can_cast(ir: &Ir, from: Type, to: Type) -> bool {
    ir.element_type(from) == ir.element_type(to)
        && ir.memory_space(from) == ir.memory_space(to)
        && check_cast_layouts(ir, from, to).is_ok()
}

fn check_cast_layouts(ir: &Ir, from: Type, to: Type) -> Result {
    let (Some(source), Some(result)) = (ir.as_memref(from), ir.as_memref(to)) else {
        ensure!(ir.rank(from).or(ir.rank(to)).is_some(), "needs a rank on one side, but has {} and {}", from, to);
        return Ok(());
    };
    ensure!(shapes_agree(&source.shape, &result.shape), "cannot change the shape, from {} to {}", from, to);
    let numbers = |ty| ir.strided(ty).map(|strided| strided.numbers().collect::<Vec<_>>());
    let agree = || numbers(from).zip(numbers(to)).is_some_and(|(from, to)| shapes_agree(&from, &to));
    ensure!(source.layout == result.layout || agree(), "cannot change the offset or strides, from {} to {}", from, to);
    Ok(())
}

fn verify_space_cast(ir: &Ir, op: Op) -> Result {
    let (from, to) = source_and_result(ir, op);
    let geometry = |ty| ir.as_memref(ty).map(|memref| (&memref.shape, memref.layout));
    ensure!(geometry(from) == geometry(to), "can change only the memory space, not {} to {}", from, to);
    Ok(())
}

/// The type that says all that is static in the slice of a `reinterpret_cast`.
pub fn reinterpreted_type(ir: &Ir, source: Type, slice: &Slice) -> Type {
    let layout = Strided { strides: index_list::statics(&slice.strides), offset: slice.offsets[0].or_dynamic() };
    ir.memref_like(source, slice.shape(), Some(layout))
}

/// The type may know less than the op says, but nothing else.
fn verify_reinterpretation(ir: &Ir, op: Op) -> Result {
    let ty = ir.result_type(op);
    let (shape, layout) = (shape_of(ir, ty), ir.strided(ty).ok_or_else(|| error!("needs strides in {}", ty))?);
    let slice = Slice::verified(ir, op, 1, shape.len())?;
    let lists = [
        ("size", shape, slice.sizes),
        ("offset", &[layout.offset], slice.offsets),
        ("stride", &layout.strides, slice.strides),
    ];
    for (what, typed, list) in lists {
        for (&typed, given) in typed.iter().zip(index_list::statics(&list)) {
            ensure!(
                typed == DYNAMIC || typed == given,
                "sets {} `{}` where {} has {}",
                what,
                spell_size(given),
                ty,
                typed
            );
        }
    }
    Ok(())
}
