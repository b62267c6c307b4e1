//! Functions and calls.

use super::types::*;
use super::{FUNC, Precedence};
use crate::dialects::constraints::STRINGS;
use crate::dialects::function_like::{resolve_function, verify_call, verify_return};
use crate::ir::{Attr, AttrConstraint, AttrKind, Dialect, Ir, Op, Result, Trait, Type, bail, counted, ensure};

pub(super) fn define(d: &mut Dialect) {
    d.op(FUNC, "A C function, or the declaration of one.")
        .function_like()
        .optional_prop("specifiers", STRINGS)
        .default_dialect("emitc")
        .verify(verify_signature);

    d.op("emitc.declare_func", "Declares a function ahead of its definition.")
        .prop("sym_name", AttrConstraint::SymbolRef)
        .format("$sym_name attr-dict")
        .verify_late(|ir, op, symbols| resolve_function(ir, op, "sym_name", FUNC, symbols).map(drop));

    d.op("emitc.return", "Leaves the function, with its result.")
        .optional_operand("operand", C_TYPE)
        .format("attr-dict ($operand^ `:` type($operand))?")
        .inside(&[FUNC])
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .pure()
        .verify(verify_return);

    d.op("emitc.call", "Calls a function of this module.")
        .prop("callee", AttrConstraint::SymbolRef)
        .operands("operands", C_TYPE)
        .results("results", C_TYPE)
        .signature_attrs()
        .in_expressions(Precedence::Postfix)
        .format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)")
        .calls("callee", "operands")
        .verify_late(|ir, op, symbols| verify_call(ir, op, FUNC, symbols));

    d.op("emitc.call_opaque", "Calls any C or C++ function, by its text.")
        .prop("callee", AttrConstraint::String)
        .optional_prop("args", AttrConstraint::Array)
        .optional_prop("template_args", AttrConstraint::Array)
        .operands("operands", C_TYPE)
        .results("results", C_TYPE)
        .in_expressions(Precedence::Postfix)
        .format("$callee `(` $operands `)` attr-dict `:` functional-type($operands, $results)")
        .verify(verify_opaque_call);
}

fn verify_signature(ir: &Ir, op: Op) -> Result {
    let signature = ir.signature(op);
    if let Some(&lvalue) = signature.inputs.iter().find(|&&ty| held_type(ir, ty).is_some()) {
        bail!("cannot take an lvalue, as {} is", lvalue);
    }
    ensure!(signature.results.len() <= 1, "has {}, but C allows one", counted(signature.results.len(), "result"));
    verify_no_array(ir, &signature.results)
}

fn verify_no_array(ir: &Ir, results: &[Type]) -> Result {
    match results.iter().find(|&&ty| is_array(ir, ty)) {
        Some(&array) => bail!("returns {}, but C cannot return an array", array),
        None => Ok(()),
    }
}

fn verify_opaque_call(ir: &Ir, op: Op) -> Result {
    ensure!(ir.str_prop(op, "callee") != Some(""), "needs the name of what it calls");
    let list = |name| -> &[Attr] { ir.prop(op, name).and_then(|list| ir.as_array(list)).unwrap_or_default() };
    let count = ir.operands(op).len();
    for &arg in list("args") {
        ensure!(ir.as_array(arg).is_none(), "cannot pass the list {}, which has no type", arg);
        let position = ir.as_int(arg).filter(|_| ir.attr_type(arg) == Some(Type::INDEX));
        if let Some(position) = position.filter(|position| !(0..count as i64).contains(position)) {
            bail!("passes its operand {} in `args`, but has {}", position, counted(count, "operand"));
        }
    }
    for &arg in list("template_args") {
        let is_allowed = matches!(ir.attr_kind(arg), AttrKind::Type(_) | AttrKind::Int(..) | AttrKind::Float(..))
            || opaque_text(ir, arg).is_some();
        ensure!(is_allowed, "takes types, numbers and `#emitc.opaque` as template arguments, not {}", arg);
    }
    verify_no_array(ir, &ir.types_of(ir.results(op)))
}
