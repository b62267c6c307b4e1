//! Buffers that last as long as the program.

use super::rules::{ALIGNMENT, shape_of};
use crate::ir::{
    Attr, AttrConstraint, AttrKind, Dialect, Ir, Op, Result, Symbols, Trait, Type, TypeConstraint, Value, ensure,
    error, msg, type_constraint,
};
use crate::syntax::{Directive, DirectiveArg, OpState, Parser, Printer};

const STATIC: TypeConstraint = type_constraint!("a memref of static shape", RankedMemRef, StaticShape);

pub(super) fn define(d: &mut Dialect) {
    d.op("memref.global", "A named buffer that lasts as long as the program.")
        .prop("sym_name", AttrConstraint::SymbolName)
        .optional_prop("sym_visibility", AttrConstraint::String)
        .prop("type", AttrConstraint::TypeAttr)
        .optional_prop("initial_value", AttrConstraint::Any)
        .optional_prop("constant", AttrConstraint::Unit)
        .optional_prop("alignment", ALIGNMENT)
        .traits(&[Trait::Symbol])
        .format(
            "($sym_visibility^)? (`constant` $constant^)? $sym_name `:` custom<TypeAndInitialValue>($type, \
             $initial_value) attr-dict",
        )
        .directive(&CONTENTS)
        .verify(verify_global);

    d.op("memref.get_global", "The buffer of a `memref.global`.")
        .prop("name", AttrConstraint::SymbolRef)
        .result("result", STATIC)
        .format("$name `:` type($result) attr-dict")
        .verify_late(verify_reference)
        .gets_global("name")
        .pure();
}

/// The elements of `memref`, if it is a global that is constant and has them.
pub fn constant_contents(ir: &Ir, memref: Value) -> Option<Attr> {
    let get = ir.defined_by(memref, "memref.get_global")?;
    let global = ir.find_symbol(get, ir.prop(get, "name")?)?;
    ir.prop(global, "constant").and(ir.prop(global, "initial_value")).filter(|&value| value != Attr::UNIT)
}

fn is_static_memref(ir: &Ir, ty: Type) -> bool {
    ir.is_memref(ty) && ir.has_static_shape(ty)
}

fn verify_global(ir: &Ir, op: Op) -> Result {
    let ty = ir.type_prop(op, "type").unwrap_or(Type::NONE);
    ensure!(is_static_memref(ir, ty), "must be a memref of static shape, but is {}", ty);
    let Some(value) = ir.prop(op, "initial_value").filter(|&value| value != Attr::UNIT) else { return Ok(()) };
    let given = match ir.attr_kind(value) {
        AttrKind::Dense(_) | AttrKind::Sparse { .. } | AttrKind::DenseResource { .. } => ir.attr_type(value),
        _ => None,
    };
    let given =
        given.ok_or_else(|| error!("starts as `uninitialized` or as `dense<...>` elements, not as {}", value))?;
    let fits = ir.shape(given) == ir.shape(ty) && ir.element_type(given) == ir.element_type(ty);
    ensure!(fits, "is {}, so it cannot start with the elements of {}", ty, given);
    Ok(())
}

fn verify_reference(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let name = ir.prop(op, "name").unwrap_or(Attr::UNIT);
    let global = symbols.resolve(ir, op, name).ok_or_else(|| error!("finds no `memref.global` called {}", name))?;
    let fault = match ir.type_prop(global, "type").filter(|_| ir.is(global, "memref.global")) {
        Some(ty) if ty == ir.result_type(op) => return Ok(()),
        Some(ty) => error!("gives {}, but {} is {}", ir.result_type(op), name, ty),
        None => error!("needs a `memref.global`, but {} is a {}", name, global),
    };
    Err(fault.note(ir.loc(global), msg!("{} is defined here", name)))
}

/// `memref<2xf32>`, then `= uninitialized`, `= dense<...>` or nothing.
static CONTENTS: Directive = Directive {
    name: "TypeAndInitialValue",
    signatures: &[&[DirectiveArg::Prop, DirectiveArg::Prop]],
    parse: parse_contents,
    print: print_contents,
};

fn parse_contents(parser: &mut Parser, state: &mut OpState, _: &[String]) -> Result {
    let (first, ty) = (parser.here(), parser.ty()?);
    let ir = &*parser.ir;
    if !is_static_memref(ir, ty) {
        return Err(error!("a global must be a memref of static shape, not {}", ty).at(parser.since(first)));
    }
    state.spec.props.push(("type", ir.type_attr(ty)));
    let tensor = ir.tensor_type(shape_of(ir, ty).to_vec(), ir.element_or_self(ty));
    if parser.eat("=") {
        let value = if parser.eat("uninitialized") { Attr::UNIT } else { parser.attr_of_type(tensor)? };
        state.spec.props.push(("initial_value", value));
    }
    Ok(())
}

fn print_contents(printer: &mut Printer, op: Op, _: &[String]) {
    let ir = printer.ir;
    printer.ty(ir.type_prop(op, "type").unwrap_or(Type::NONE));
    match ir.prop(op, "initial_value") {
        Some(Attr::UNIT) => _ = printer.text(" = uninitialized"),
        Some(value) => _ = printer.text(" = ").attr_without_type(value),
        None => {}
    }
}
