//! Globals, and the addresses of symbols.

use super::flags::{LINKAGE, LINKAGE_PREFIX, UNNAMED_ADDRESS, UNNAMED_PREFIX, VISIBILITY, VISIBILITY_PREFIX};
use super::types::{POINTER, address_space, array_type};
use super::{FUNC, GLOBAL};
use crate::ir::{
    Arity, Attr, AttrConstraint, AttrKind, Dialect, Ir, Op, OpDef, OpSpec, Presence, Result, Symbols, Trait, Type,
    ensure, error, msg,
};
use crate::syntax::{Parser, Printer, RegionStyle};

pub(super) fn define(d: &mut Dialect) {
    linked(d.op(GLOBAL, "Named memory that lasts as long as the program."))
        .prop("global_type", AttrConstraint::TypeAttr)
        .always_stored("linkage")
        .unit_props("constant thread_local_ externally_initialized")
        .prop_with("addr_space", AttrConstraint::Int(Type::I32), Presence::with_default(|ir| ir.int_attr(Type::I32, 0)))
        .kept_props("value dbg_exprs target_specific_attrs")
        .region("initializer", Arity::Many)
        .syntax(parse, print)
        .verify(verify_global);
    d.op("llvm.mlir.addressof", "The address of a global or a function.")
        .prop("global_name", AttrConstraint::SymbolRef)
        .result("res", POINTER)
        .format("$global_name attr-dict `:` type($res)")
        .verify_late(verify_address)
        .pure();
}

/// What globals and functions have in common.
pub(super) fn linked(def: &mut OpDef) -> &mut OpDef {
    def.prop("sym_name", AttrConstraint::SymbolName)
        .enum_prop("linkage", &LINKAGE)
        .keyword_prop("visibility_", &VISIBILITY, Type::I64)
        .optional_prop("unnamed_addr", AttrConstraint::keyword_of(&UNNAMED_ADDRESS, Type::I64))
        .optional_prop("alignment", AttrConstraint::Int(Type::I64))
        .unit_props("dso_local")
        .kept_props("section comdat")
        .traits(&[Trait::Symbol, Trait::IsolatedFromAbove])
}

/// `comdat(@table::@selector)` or nothing.
pub(super) fn parse_comdat(parser: &mut Parser, spec: &mut OpSpec) -> Result {
    if parser.eat("comdat") {
        parser.expect("(")?;
        spec.props.push(("comdat", parser.attr()?));
        parser.expect(")")?;
    }
    Ok(())
}

pub(super) fn print_comdat(printer: &mut Printer, op: Op) {
    if let Some(selector) = printer.ir.prop(op, "comdat") {
        printer.text(" comdat(").attr(selector).text(")");
    }
}

/// The array of bytes that holds `value`, if that is a string. Such a global leaves its type out.
fn string_type(ir: &Ir, value: Option<Attr>) -> Option<Type> {
    let AttrKind::String(bytes, _) = ir.attr_kind(value?) else { return None };
    Some(array_type(ir, bytes.len() as i64, Type::I8))
}

/// `private constant @name(value) : type`, and perhaps a region that computes the value.
fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    LINKAGE_PREFIX.parse(parser, spec);
    VISIBILITY_PREFIX.parse(parser, spec);
    spec.props.extend(parser.eat("thread_local").then_some(("thread_local_", Attr::UNIT)));
    UNNAMED_PREFIX.parse(parser, spec);
    spec.props.extend(parser.eat("constant").then_some(("constant", Attr::UNIT)));
    let name = parser.symbol_name()?;
    spec.props.push(("sym_name", parser.ir.string_attr(&name)));
    parser.expect("(")?;
    let value = (!parser.at(")")).then(|| parser.attr()).transpose()?;
    spec.props.extend(value.map(|value| ("value", value)));
    parser.expect(")")?;
    parse_comdat(parser, spec)?;
    parser.attr_dict(spec)?;
    let ty = match string_type(parser.ir, value) {
        Some(ty) if !parser.at(":") => ty,
        _ => parser.colon_type()?,
    };
    spec.props.push(("global_type", parser.ir.type_attr(ty)));
    spec.regions.push(if parser.at("{") { parser.region(&[])? } else { parser.ir.new_region() });
    Ok(())
}

const SPELT: [&str; 9] = [
    "sym_name",
    "global_type",
    "constant",
    "value",
    "linkage",
    "unnamed_addr",
    "thread_local_",
    "visibility_",
    "comdat",
];

fn print(printer: &mut Printer, op: Op) {
    let (ir, flag) = (printer.ir, |name, word| if printer.ir.prop(op, name).is_some() { word } else { "" });
    let (thread_local, constant) = (flag("thread_local_", " thread_local"), flag("constant", " constant"));
    printer.text(" ").text(LINKAGE.keyword(LINKAGE_PREFIX.value(ir, op)).unwrap_or_default());
    VISIBILITY_PREFIX.print(printer, op);
    UNNAMED_PREFIX.print(printer.text(thread_local), op);
    printer.text(constant).text(" ").symbol_name(ir.symbol_name(op).unwrap_or_default()).text("(");
    let value = ir.prop(op, "value").inspect(|&value| _ = printer.attr(value));
    print_comdat(printer.text(")"), op);
    let mut shown = ir.all_attrs(op);
    shown.retain(|entry| !SPELT.contains(&ir.text(entry.name)));
    printer.optional_dictionary(&shown);
    if string_type(ir, value).is_none() {
        printer.text(" : ").ty(ir.type_prop(op, "global_type").unwrap_or(Type::NONE));
    }
    if ir.body(op).is_some() {
        printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY);
    }
}

fn verify_global(ir: &Ir, op: Op) -> Result {
    let (ty, value) = (ir.type_prop(op, "global_type").unwrap_or(Type::NONE), ir.prop(op, "value"));
    if let Some(wanted) = string_type(ir, value) {
        ensure!(ty == wanted, "holds a string, so its type must be {}, but it is {}", wanted, ty);
    }
    let Some(body) = ir.body(op) else { return Ok(()) };
    ensure!(value.is_none(), "has both a value and a region that computes one");
    let given = ir.last_op(body).map(|end| ir.types_of(ir.operands(end))).unwrap_or_default();
    ensure!(given == [ty], "has the type {}, but its region returns {}", ty, given);
    Ok(())
}

fn verify_address(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let name = ir.prop(op, "global_name").unwrap_or(Attr::UNIT);
    let Some(symbol) = symbols.resolve(ir, op, name) else {
        ensure!(may_hide_symbols(ir, op), "finds no global or function called {}", name);
        return Ok(());
    };
    let space = ir.int_prop(symbol, "addr_space").filter(|_| ir.is(symbol, GLOBAL));
    let fault = match space {
        Some(space) if address_space(ir, ir.result_type(op)) != Some(space) => {
            error!("gives {}, but {} is in address space {}", ir.result_type(op), name, space)
        }
        None if ir.def(symbol).is_registered() && !ir.is(symbol, FUNC) => {
            error!("needs an `llvm.mlir.global` or an `llvm.func`, but {} is a {}", name, symbol)
        }
        _ => return Ok(()),
    };
    Err(fault.note(ir.loc(symbol), msg!("{} is defined here", name)))
}

/// Whether a symbol that `user` names may be defined by an op that is not understood, or be looked up in one.
pub(super) fn may_hide_symbols(ir: &Ir, user: Op) -> bool {
    let is_unknown = |op| !ir.def(op).is_registered();
    let table = ir.ancestors(user).skip(1).find(|&op| ir.might_have_trait(op, Trait::SymbolTable));
    table.is_some_and(|table| is_unknown(table) || ir.children(table).any(is_unknown))
}
