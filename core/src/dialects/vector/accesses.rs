//! Loads and stores of vectors, with and without masks.

use super::masks::Maskable;
use super::types::*;
use crate::analysis::{Effect, EffectKind};
use crate::dialects::constraints::{ANY_TENSOR, INDEX, MEMREF, TENSOR};
use crate::dialects::memref::{ALIGNMENT, check_index_count};
use crate::interfaces::Observation;
use crate::ir::{
    Attr, AttrConstraint, Dialect, Ir, Op, OpDef, Presence, Result, Strided, Type, TypeConstraint, ensure, list,
    type_constraint,
};

pub(super) const RANKED: TypeConstraint = type_constraint!("a ranked memref or tensor", AnyOf(list![MEMREF, TENSOR]));
const INDEX_VECTOR: TypeConstraint =
    type_constraint!("a vector of integers or `index`", VECTOR, Element(list![AnyOf(list![AnyInteger, INDEX])]));

pub(super) fn define(d: &mut Dialect) {
    plain(d.op("vector.load", "Reads a vector whose rows lie in a buffer, from given indices on."))
        .result("result", ANY_VECTOR)
        .format("$base `[` $indices `]` attr-dict `:` type($base) `,` type($result)")
        .reads("base");
    let store = d.op("vector.store", "Writes the rows of a vector into a buffer, from given indices on.");
    plain(store.operand("valueToStore", ANY_VECTOR))
        .format("$valueToStore `,` $base `[` $indices `]` attr-dict `:` type($base) `,` type($valueToStore)")
        .writes("base");

    for (name, summary) in [
        ("vector.maskedload", "Reads the elements of a vector that a mask selects."),
        ("vector.expandload", "Reads neighbouring elements into the places that a mask selects."),
    ] {
        passes_through(masked(indexed(d.op(name, summary))))
            .format(
                "$base `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` type($mask) `,` \
                 type($pass_thru) `into` type($result)",
            )
            .reads("base");
    }
    for (name, summary) in [
        ("vector.maskedstore", "Writes the elements of a vector that a mask selects."),
        ("vector.compressstore", "Writes the elements that a mask selects next to each other."),
    ] {
        masked(indexed(d.op(name, summary)))
            .operand("valueToStore", VECTOR)
            .format(
                "$base `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` type($mask) `,` \
                 type($valueToStore)",
            )
            .writes("base");
    }
    for name in ["vector.expandload", "vector.compressstore"] {
        d.extend(name).verify_types(|ir, op| check_fixed(ir, ir.get_type(op, "mask")));
    }

    passes_through(scattered(d.op("vector.gather", "Reads each element of a vector from an index of its own.")))
        .format(
            "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $pass_thru attr-dict `:` type($base) `,` \
             type($indices) `,` type($mask) `,` type($pass_thru) `into` type($result)",
        )
        .with(Maskable(|ir, op| dims(ir, ir.result_type(op))))
        .effects_with(reads_buffer);
    scattered(d.op("vector.scatter", "Writes each element of a vector to an index of its own."))
        .operand("valueToStore", VECTOR)
        .optional_result("result", ANY_TENSOR)
        .format(
            "$base `[` $offsets `]` `[` $indices `]` `,` $mask `,` $valueToStore attr-dict `:` type($base) `,` \
             type($indices) `,` type($mask) `,` type($valueToStore) (`->` type($result)^)?",
        )
        .verify_types(verify_new_tensor)
        .effects_with(writes_buffer);

    d.op("vector.type_cast", "Views a buffer as one that holds its last dimensions as vectors, or the reverse.")
        .operand("memref", type_constraint!("a memref of known sizes", RankedMemRef, StaticShape))
        .result("result", MEMREF)
        .format("$memref attr-dict `:` type($memref) `to` type($result)")
        .verify_types(verify_type_cast)
        .views("memref")
        .observes("memref", |_, _| Observation::Layout)
        .pure();
}

fn aligned(def: &mut OpDef) -> &mut OpDef {
    // A vector may run past the end of a row, and so reach whatever lies next in memory.
    let observed = |ir: &Ir, op| ir.alignment(op).map_or(Observation::Layout, Observation::Alignment);
    def.optional_prop("alignment", ALIGNMENT).observes("base", observed)
}

fn indexed(def: &mut OpDef) -> &mut OpDef {
    aligned(def.operand("base", MEMREF).operands("indices", INDEX))
        .verify_types(|ir, op| check_index_count(ir, ir.get_type(op, "base"), ir.group(op, "indices").len()))
}

fn plain(def: &mut OpDef) -> &mut OpDef {
    indexed(def).prop_with("nontemporal", AttrConstraint::Bool, Presence::implied(|_| Attr::FALSE)).verify_types(
        |ir, op| {
            let vector = ir.results(op).first().copied().unwrap_or(ir.operand(op, 0));
            check_loadable(ir, ir.get_type(op, "base"), ir.type_of(vector))
        },
    )
}

fn masked(def: &mut OpDef) -> &mut OpDef {
    def.operand("mask", MASK).verify_types(|ir, op| verify_lanes(ir, op, "mask"))
}

fn scattered(def: &mut OpDef) -> &mut OpDef {
    masked(aligned(def.operand("base", RANKED).operands("offsets", INDEX).operand("indices", INDEX_VECTOR)))
        .verify_types(|ir, op| check_index_count(ir, ir.get_type(op, "base"), ir.group(op, "offsets").len()))
        .verify_types(|ir, op| verify_lanes(ir, op, "indices"))
}

fn passes_through(def: &mut OpDef) -> &mut OpDef {
    def.operand("pass_thru", VECTOR).result("result", VECTOR).same_type(&["pass_thru", "result"])
}

pub(super) fn reads_buffer(ir: &Ir, op: Op, effects: &mut Vec<Effect>) {
    effects.extend(ir.is_memref(ir.get_type(op, "base")).then(|| EffectKind::Read.on(ir.get(op, "base"))));
}

pub(super) fn writes_buffer(ir: &Ir, op: Op, effects: &mut Vec<Effect>) {
    effects.extend(ir.is_memref(ir.get_type(op, "base")).then(|| EffectKind::Write.on(ir.get(op, "base"))));
}

/// Whether the elements of each row of a memref are known to lie next to each other.
pub fn has_unit_stride(ir: &Ir, memref: Type) -> bool {
    ir.strided(memref).is_some_and(|layout| layout.strides.last().is_none_or(|&stride| stride == 1))
}

/// Whether `vector.load` can read `vector` from a value of type `base`.
pub fn can_load(ir: &Ir, base: Type, vector: Type) -> bool {
    ir.is_memref(base) && check_loadable(ir, base, vector).is_ok()
}

fn check_loadable(ir: &Ir, memref: Type, vector: Type) -> Result {
    let element = ir.element_or_self(memref);
    let is_single = lane_count(ir, vector) == 1 && !is_scalable(ir, vector);
    ensure!(is_single || has_unit_stride(ir, memref), "needs the last stride of {} to be 1", memref);
    ensure!(element == vector || element == ir.element_or_self(vector), "cannot find {} in {}", vector, memref);
    let fits = element == vector || shape(ir, vector).len() <= shape(ir, memref).len().max(usize::from(is_single));
    ensure!(fits, "has {}, which has more dimensions than {}", vector, memref);
    Ok(())
}

/// Checks the vector that is moved, which is the last operand, against the memory and against the operand `other`.
fn verify_lanes(ir: &Ir, op: Op, other: &str) -> Result {
    let moved = ir.type_of(ir.operand(op, ir.operands(op).len() - 1));
    let (base, given) = (ir.get_type(op, "base"), ir.get_type(op, other));
    ensure!(ir.element_type(base) == ir.element_type(moved), "cannot find {} in {}", moved, base);
    ensure!(shape(ir, given) == shape(ir, moved), "needs `{}` in the shape of {}, but has {}", other, moved, given);
    Ok(())
}

/// A write into a tensor gives the new tensor, and one into a buffer gives nothing.
pub(super) fn verify_new_tensor(ir: &Ir, op: Op) -> Result {
    let base = ir.get_type(op, "base");
    let (wanted, given) = (Vec::from_iter(ir.is_tensor(base).then_some(base)), ir.types_of(ir.results(op)));
    ensure!(given == wanted, "writes to {}, so it must give {}, but gives {}", base, wanted, given);
    Ok(())
}

fn verify_type_cast(ir: &Ir, op: Op) -> Result {
    let (from, to) = (ir.get_type(op, "memref"), ir.result_type(op));
    for ty in [from, to] {
        let is_packed = ir.has_identity_layout(ty) || ir.strided(ty) == Some(Strided::row_major(shape(ir, ty)));
        ensure!(is_packed, "works on memrefs with the identity layout, which {} lacks", ty);
    }
    ensure!(ir.memory_space(from) == ir.memory_space(to), "cannot change the memory space, from {} to {}", from, to);
    let flat = |ty| {
        let element = ir.element_or_self(ty);
        ([shape(ir, ty), shape(ir, element)].concat(), ir.element_or_self(element))
    };
    ensure!(flat(from) == flat(to), "must keep the sizes and the scalar type, but casts {} to {}", from, to);
    Ok(())
}
