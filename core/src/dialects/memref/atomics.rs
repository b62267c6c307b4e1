//! Updates of one element that no other thread can come between.

use super::rules::{verify_indices, verify_yields_results};
use crate::dialects::arith::ATOMIC_KIND;
use crate::dialects::constraints::{ANY, INDEX};
use crate::ir::{
    Arity, AttrConstraint, Dialect, Ir, Op, OpDef, Result, Trait, Type, TypeConstraint, ensure, error, list, msg,
    type_constraint,
};

const NUMBERS: TypeConstraint = type_constraint!(
    "a ranked memref of signless integers or floats",
    RankedMemRef,
    Element(list![AnyOf(list![AnySignlessInteger, AnyFloat])])
);

pub(super) fn define(d: &mut Dialect) {
    let summary = "Combines an element with a value in one step, and gives what the element was.";
    update(d.op("memref.atomic_rmw", summary).operand("value", ANY))
        .prop("kind", AttrConstraint::keyword_of(&ATOMIC_KIND, Type::I64))
        .same_type(&["value", "result"])
        .format(
            "$kind $value `,` $memref `[` $indices `]` attr-dict `:` `(` type($value) `,` type($memref) `)` `->` \
             type($result)",
        )
        .verify_types(verify_indices)
        .verify(verify_kind);

    update(d.op("memref.generic_atomic_rmw", "Replaces an element, in one step, with what its body makes of it."))
        .region("atomic_body", Arity::One)
        .ends_blocks_with("memref.atomic_yield")
        .format("$memref `[` $indices `]` `:` type($memref) $atomic_body attr-dict")
        .verify_types(verify_indices)
        .verify(verify_argument)
        .verify_late(|ir, op, _| verify_pure_body(ir, op));

    d.op("memref.atomic_yield", "Gives the new element of the `memref.generic_atomic_rmw` around it.")
        .operand("result", ANY)
        .inside(&["memref.generic_atomic_rmw"])
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .format("$result attr-dict `:` type($result)")
        .verify(verify_yields_results)
        .pure();
}

fn update(def: &mut OpDef) -> &mut OpDef {
    def.operand("memref", NUMBERS)
        .operands("indices", INDEX)
        .result("result", ANY)
        .derive_type("result", "the element type", "memref", Ir::element_type)
        .reads("memref")
        .writes("memref")
}

fn verify_kind(ir: &Ir, op: Op) -> Result {
    let kind = ir.int_prop(op, "kind").and_then(|kind| ATOMIC_KIND.keyword(kind as u32)).unwrap_or_default();
    let (ty, is_for_floats) = (ir.result_type(op), kind.ends_with('f'));
    let numbers = if is_for_floats { "floats" } else { "integers" };
    ensure!(
        kind == "assign" || is_for_floats == ir.is_float(ty),
        "has `{}`, which is for {}, on {}",
        kind,
        numbers,
        ty
    );
    Ok(())
}

fn verify_argument(ir: &Ir, op: Op) -> Result {
    let (given, wanted) = (ir.body(op).map(|body| ir.types_of(ir.args(body))).unwrap_or_default(), ir.result_type(op));
    ensure!(given == [wanted], "needs a body that takes the element, {}, but it takes {}", wanted, given);
    Ok(())
}

/// The body is run again whenever another thread got there first.
fn verify_pure_body(ir: &Ir, op: Op) -> Result {
    match ir.children(op).find(|&child| !ir.is_effect_free(child)) {
        Some(child) => {
            let fault = error!("may run its body more than once, so {} must not have side effects", child);
            Err(fault.at(ir.loc(child)).note(ir.loc(op), msg!("the atomic update is here")))
        }
        None => Ok(()),
    }
}
