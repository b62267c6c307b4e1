//! Constants, variables, and the ways to reach a place: by address, by subscript, by member.

use super::Precedence;
use super::types::*;
use crate::dialects::constraints::ANY;
use crate::ir::{
    AttrConstraint, AttrKind, Dialect, Ir, Op, Result, Trait, Type, TypeConstraint, bail, counted, ensure, error, list,
    msg, type_constraint,
};

const SUBSCRIPTABLE: TypeConstraint =
    type_constraint!("an array, a pointer or an opaque value", AnyOf(list![C_ARRAY, C_POINTER, C_OPAQUE]));
const STRUCT: TypeConstraint = type_constraint!(
    "an lvalue of an opaque type",
    C_LVALUE,
    Parameter(0, list![AttrConstraint::TypeAttrOf(list![C_OPAQUE])])
);
const STRUCT_POINTER: TypeConstraint = type_constraint!(
    "an lvalue of a pointer or an opaque type",
    C_LVALUE,
    Parameter(0, list![AttrConstraint::TypeAttrOf(list![AnyOf(list![C_OPAQUE, C_POINTER])])])
);

pub(super) fn define(d: &mut Dialect) {
    d.op("emitc.constant", "A constant.")
        .prop("value", INITIALIZER)
        .result("result", C_TYPE)
        .traits(&[Trait::ConstantLike])
        .in_expressions(Precedence::Primary)
        .verify(verify_initializer)
        .verify(verify_not_empty);

    d.op("emitc.literal", "Text that stands wherever the value is used.")
        .prop("value", AttrConstraint::String)
        .result("result", C_TYPE)
        .format("$value attr-dict `:` type($result)")
        .pure()
        .verify(verify_not_empty);

    d.op("emitc.variable", "Declares a local variable or array.")
        .prop("value", INITIALIZER)
        .result("result", C_PLACE)
        .allocates("result")
        .verify(verify_initializer);

    d.op("emitc.load", "Reads a place.")
        .operand("operand", C_LVALUE)
        .result("result", ANY)
        .derive_type("result", "the type", "operand", held_type)
        .in_expressions(Precedence::Postfix)
        .format("$operand attr-dict `:` type($operand)")
        .reads("operand");

    d.op("emitc.assign", "Writes to a place.")
        .operand("var", C_LVALUE)
        .operand("value", C_TYPE)
        .derive_type("value", "the type", "var", held_type)
        .format("$value `:` type($value) `to` $var `:` type($var) attr-dict")
        .writes("var")
        .verify(verify_assign);

    d.op("emitc.address_of", "C's `&a`.")
        .operand("reference", C_LVALUE)
        .result("result", C_POINTER)
        .derive_type("result", "the address", "reference", |ir, ty| Some(CType::Pointer(held_type(ir, ty)?).make(ir)))
        .in_expressions(Precedence::Prefix)
        .format("$reference `:` qualified(type($reference)) attr-dict");

    d.op("emitc.dereference", "The place that a pointer points to.")
        .operand("pointer", C_POINTER)
        .result("result", C_LVALUE)
        .derive_type("result", "the target", "pointer", |ir, ty| Some(CType::LValue(pointee(ir, ty)?).make(ir)))
        .format("$pointer `:` qualified(type($pointer)) attr-dict")
        .verify(verify_dereference);

    d.op("emitc.apply", "C's `&a` or `*a`.")
        .prop("applicableOperator", AttrConstraint::String)
        .operand("operand", C_TYPE_OR_LVALUE)
        .result("result", C_TYPE)
        .in_expressions(Precedence::Prefix)
        .format("$applicableOperator `(` $operand `)` attr-dict `:` functional-type($operand, $result)")
        .verify(verify_apply);

    d.op("emitc.subscript", "The place `a[i]`.")
        .operand("value", SUBSCRIPTABLE)
        .operands("indices", C_TYPE)
        .result("result", C_LVALUE)
        .format("$value `[` $indices `]` attr-dict `:` functional-type(operands, $result)")
        .verify(verify_subscript);

    for (name, summary, operand) in
        [("emitc.member", "The place `a.m`.", STRUCT), ("emitc.member_of_ptr", "The place `a->m`.", STRUCT_POINTER)]
    {
        d.op(name, summary)
            .prop("member", AttrConstraint::String)
            .operand("operand", operand)
            .result("result", C_PLACE);
    }
}

fn verify_initializer(ir: &Ir, op: Op) -> Result {
    let Some(value) = ir.prop(op, "value") else { return Ok(()) };
    if matches!(ir.attr_kind(value), AttrKind::String(..)) {
        return Err(error!("cannot have a string as its value").help(msg!(r#"write C as `#emitc.opaque<"...">`"#)));
    }
    let wanted = held_type(ir, ir.result_type(op)).unwrap_or(ir.result_type(op));
    match ir.attr_type(value) {
        Some(Type::INDEX) if is_pointer_wide(ir, wanted) => Ok(()),
        Some(given) if given != wanted => bail!("needs `#emitc.opaque` or a value of type {}, not {}", wanted, given),
        _ => Ok(()),
    }
}

fn verify_not_empty(ir: &Ir, op: Op) -> Result {
    let text = ir.prop(op, "value").and_then(|value| opaque_text(ir, value).or(ir.as_str(value)));
    ensure!(text != Some(""), "needs some text as its value");
    Ok(())
}

fn verify_assign(ir: &Ir, op: Op) -> Result {
    let place = ir.get(op, "var");
    ensure!(ir.defining_op(place).is_some(), "cannot write to {}, which is a block's argument", place);
    Ok(())
}

fn verify_dereference(ir: &Ir, op: Op) -> Result {
    let target = pointee(ir, ir.get_type(op, "pointer"));
    ensure!(target.is_none_or(|ty| !is_array(ir, ty) && is_supported(ir, ty)), "gives a place that no lvalue can be");
    Ok(())
}

fn verify_apply(ir: &Ir, op: Op) -> Result {
    let (operand, result) = (ir.get_type(op, "operand"), ir.result_type(op));
    match ir.str_prop(op, "applicableOperator").unwrap_or_default() {
        "&" if held_type(ir, operand).is_none() => bail!("can take the address only of an lvalue, not of {}", operand),
        "&" if pointee(ir, result).is_none() => bail!("takes an address, so it gives a pointer, not {}", result),
        "*" if pointee(ir, operand).is_none() => bail!("can apply `*` only to a pointer, not to {}", operand),
        "&" | "*" => Ok(()),
        other => bail!("applies `&` or `*`, not \"{}\"", other),
    }
}

/// Nothing is known of what an opaque value takes or gives.
fn verify_subscript(ir: &Ir, op: Op) -> Result {
    let (base, indices) = (ir.get_type(op, "value"), ir.group(op, "indices"));
    let (rank, element) = match CType::of(ir, base) {
        Some(CType::Array(shape, element)) => (shape.len(), element),
        Some(CType::Pointer(element)) => (1, element),
        _ => return Ok(()),
    };
    ensure!(indices.len() == rank, "needs {} for {}, but has {}", counted(rank, "subscript"), base, indices.len());
    if let Some(&index) = indices.iter().find(|&&index| !is_integer_like(ir, ir.type_of(index))) {
        bail!("needs integers as subscripts, but {} is {}", index, ir.type_of(index));
    }
    let result = ir.result_type(op);
    ensure!(held_type(ir, result) == Some(element), "gives an lvalue of {}, not {}", element, result);
    Ok(())
}
