//! Reading and writing elements.

use super::rules::{ALIGNMENT, check_same_element, verify_indices};
use crate::dialects::constraints::{ANY, ANY_MEMREF, INDEX, MEMREF};
use crate::ir::{Attr, AttrConstraint, Dialect, Ir, Op, OpDef, Presence, Result, ensure, shapes_agree};

pub(super) fn define(d: &mut Dialect) {
    element_access(d.op("memref.load", "Reads one element of a buffer."), "result")
        .result("result", ANY)
        .format("$memref `[` $indices `]` attr-dict `:` type($memref)")
        .reads("memref");

    element_access(d.op("memref.store", "Writes one element of a buffer.").operand("value", ANY), "value")
        .format("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")
        .writes("memref");

    d.op("memref.copy", "Copies every element of one buffer into another of the same shape.")
        .operand("source", ANY_MEMREF)
        .operand("target", ANY_MEMREF)
        .format("$source `,` $target attr-dict `:` type($source) `to` type($target)")
        .verify(verify_copy)
        .reads("source")
        .writes("target");
}

/// What `load` and `store` share. `element` names the value that goes in or out.
fn element_access<'a>(def: &'a mut OpDef, element: &'static str) -> &'a mut OpDef {
    def.operand("memref", MEMREF)
        .operands("indices", INDEX)
        .prop_with("nontemporal", AttrConstraint::Bool, Presence::implied(|_| Attr::FALSE))
        .optional_prop("alignment", ALIGNMENT)
        .derive_type(element, "the element type", "memref", Ir::element_type)
        .verify_types(verify_indices)
        .observes("memref", super::addresses::observe_alignment)
}

fn verify_copy(ir: &Ir, op: Op) -> Result {
    let (source, target) = (ir.get_type(op, "source"), ir.get_type(op, "target"));
    let shapes = ir.shape(source).zip(ir.shape(target));
    ensure!(
        shapes.is_none_or(|(from, to)| shapes_agree(from, to)),
        "needs one shape, but has {} and {}",
        source,
        target
    );
    check_same_element(ir, source, target)
}
