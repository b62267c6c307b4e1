//! The intrinsics that load or store only those elements of a vector that a mask selects.

use super::types::{BOOL_LIKE, POINTER, POINTER_LIKE, VECTOR};
use crate::analysis::EffectKind;
use crate::dialects::vector::dims;
use crate::ir::{AttrConstraint, Dialect, Ir, Op, OpDef, Result, Type, TypeConstraint, ensure, type_constraint};

const MASK: TypeConstraint = type_constraint!("a vector of LLVM that holds `i1`", VECTOR, BOOL_LIKE);
const POINTERS: TypeConstraint = type_constraint!("a vector of pointers", VECTOR, POINTER_LIKE);
const ALIGNMENT: AttrConstraint = AttrConstraint::Int(Type::I32);

pub(super) fn define(d: &mut Dialect) {
    const READ: &str = "operands attr-dict `:` functional-type(operands, results)";
    const WRITE: &str = "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($data)";
    let load = d.op("llvm.intr.masked.load", "Reads the elements of a vector that a mask selects.");
    reads(load, POINTER).prop("alignment", ALIGNMENT).unit_props("nontemporal").format(READ).reads("data");
    let store = d.op("llvm.intr.masked.store", "Writes the elements of a vector that a mask selects.");
    writes(store, POINTER).prop("alignment", ALIGNMENT).format(WRITE).writes("data");
    let gather = d.op("llvm.intr.masked.gather", "Reads each selected element of a vector from an address of its own.");
    reads(gather, POINTERS)
        .prop("alignment", ALIGNMENT)
        .format(READ)
        .effects_with(|_, _, effects| effects.push(EffectKind::Read.on(None)));
    let scatter =
        d.op("llvm.intr.masked.scatter", "Writes each selected element of a vector to an address of its own.");
    writes(scatter, POINTERS)
        .prop("alignment", ALIGNMENT)
        .format(WRITE)
        .effects_with(|_, _, effects| effects.push(EffectKind::Write.on(None)));
    let expand =
        d.op("llvm.intr.masked.expandload", "Reads neighbouring elements into the places that a mask selects.");
    reads(expand, POINTER).kept_props("arg_attrs res_attrs").reads("data");
    let compress =
        d.op("llvm.intr.masked.compressstore", "Writes the elements that a mask selects next to each other.");
    writes(compress, POINTER).kept_props("arg_attrs res_attrs").writes("data");
}

fn reads(def: &mut OpDef, address: TypeConstraint) -> &mut OpDef {
    def.operand("data", address)
        .operand("mask", MASK)
        .optional_operand("pass_thru", VECTOR)
        .result("res", VECTOR)
        .same_type(&["res", "pass_thru"])
        .verify_types(verify_lengths)
}

fn writes(def: &mut OpDef, address: TypeConstraint) -> &mut OpDef {
    def.operand("value", VECTOR).operand("data", address).operand("mask", MASK).verify_types(verify_lengths)
}

fn verify_lengths(ir: &Ir, op: Op) -> Result {
    let mask = ir.get_type(op, "mask");
    for ty in ir.operands(op).iter().chain(ir.results(op)).map(|&value| ir.type_of(value)) {
        ensure!(ir.as_vector(ty).is_none() || dims(ir, ty) == dims(ir, mask), "has a mask of type {} for {}", mask, ty);
    }
    Ok(())
}
