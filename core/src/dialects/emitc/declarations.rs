//! What a file declares beside functions: globals, classes and their fields.

use super::types::*;
use crate::ir::{
    Arity, AttrConstraint, AttrKind, Dialect, Ir, Op, OpDef, Result, Symbols, Trait, Type, bail, ensure, error, msg,
};
use crate::syntax::{Directive, DirectiveArg, OpState, Parser, Printer, RegionStyle};

const GLOBAL: &str = "emitc.global";
const CLASS: &str = "emitc.class";
const FIELD: &str = "emitc.field";

/// `type` or `type = value`.
static TYPE_AND_VALUE: Directive = Directive {
    name: "TypeAndInitialValue",
    signatures: &[&[DirectiveArg::Prop, DirectiveArg::Prop]],
    parse: parse_type_and_value,
    print: print_type_and_value,
};

/// A region that has its one block even when nothing is in it.
static MEMBERS: Directive =
    Directive { name: "Members", signatures: &[&[DirectiveArg::Region]], parse: parse_members, print: print_members };

pub(super) fn define(d: &mut Dialect) {
    variable(d.op(GLOBAL, "A global variable or array."))
        .optional_prop("extern_specifier", AttrConstraint::Unit)
        .optional_prop("static_specifier", AttrConstraint::Unit)
        .optional_prop("const_specifier", AttrConstraint::Unit)
        .format(
            "(`extern` $extern_specifier^)? (`static` $static_specifier^)? (`const` $const_specifier^)? $sym_name `:` \
             custom<TypeAndInitialValue>($type, $initial_value) attr-dict",
        )
        .verify(verify_global);

    d.op("emitc.get_global", "The place of a global.")
        .prop("name", AttrConstraint::SymbolRef)
        .result("result", C_PLACE)
        .format("$name `:` type($result) attr-dict")
        .pure()
        .verify_late(verify_get_global);

    container(d.op("emitc.file", "What goes into one file, which is written only when its id is asked for."))
        .prop("id", AttrConstraint::String)
        .default_dialect("emitc")
        .format("$id attr-dict-with-keyword custom<Members>($body)");

    container(d.op(CLASS, "A C++ class."))
        .prop("sym_name", AttrConstraint::SymbolName)
        .optional_prop("final_specifier", AttrConstraint::Unit)
        .traits(&[Trait::Symbol, Trait::AutomaticAllocationScope])
        .format("(`final` $final_specifier^)? $sym_name attr-dict-with-keyword custom<Members>($body)");

    variable(d.op(FIELD, "A data member of a class."))
        .inside(&[CLASS])
        .format("$sym_name `:` custom<TypeAndInitialValue>($type, $initial_value) attr-dict");

    d.op("emitc.get_field", "A data member of the class that this stands in.")
        .prop("field_name", AttrConstraint::SymbolRef)
        .result("result", C_TYPE)
        .format("$field_name `:` type($result) attr-dict")
        .pure()
        .verify_late(verify_get_field);
}

fn variable(def: &mut OpDef) -> &mut OpDef {
    def.prop("sym_name", AttrConstraint::SymbolName)
        .prop("type", AttrConstraint::TypeAttr)
        .optional_prop("initial_value", INITIALIZER)
        .traits(&[Trait::Symbol])
        .directive(&TYPE_AND_VALUE)
        .verify(|ir, op| {
            ensure!(is_supported(ir, declared_type(ir, op)), "needs a type that C has, not {}", declared_type(ir, op));
            Ok(())
        })
}

fn container(def: &mut OpDef) -> &mut OpDef {
    use Trait::{GraphRegions, IsolatedFromAbove, NoRegionArguments, NoTerminator, SymbolTable};
    def.region("body", Arity::One)
        .traits(&[GraphRegions, IsolatedFromAbove, NoRegionArguments, NoTerminator, SymbolTable])
        .directive(&MEMBERS)
}

fn declared_type(ir: &Ir, op: Op) -> Type {
    ir.type_prop(op, "type").unwrap_or(Type::NONE)
}

/// The elements of an array are given as a tensor.
fn initializer_type(ir: &Ir, ty: Type) -> Type {
    if let Some(CType::Array(shape, element)) = CType::of(ir, ty) {
        ir.tensor_type(shape.to_vec(), element)
    } else {
        ty
    }
}

fn parse_type_and_value(parser: &mut Parser, state: &mut OpState, _: &[String]) -> Result {
    let ty = parser.ty()?;
    state.spec.props.push(("type", parser.ir.type_attr(ty)));
    if parser.eat("=") {
        state.spec.props.push(("initial_value", parser.attr_of_type(initializer_type(parser.ir, ty))?));
    }
    Ok(())
}

fn print_type_and_value(printer: &mut Printer, op: Op, _: &[String]) {
    printer.ty(declared_type(printer.ir, op));
    if let Some(value) = printer.ir.prop(op, "initial_value") {
        printer.text(" = ").attr_without_type(value);
    }
}

fn parse_members(parser: &mut Parser, state: &mut OpState, _: &[String]) -> Result {
    let (region, loc) = (parser.region(&[])?, parser.op_loc());
    if parser.ir.entry_block(region).is_none() {
        parser.ir.append_block(region, &[], loc);
    }
    state.spec.regions.push(region);
    Ok(())
}

fn print_members(printer: &mut Printer, op: Op, _: &[String]) {
    printer.region(printer.ir.regions(op)[0], RegionStyle::FULL);
}

fn verify_global(ir: &Ir, op: Op) -> Result {
    let has = |name| ir.prop(op, name).is_some();
    ensure!(!has("extern_specifier") || !has("static_specifier"), "cannot be both `extern` and `static`");
    let Some(value) = ir.prop(op, "initial_value") else { return Ok(()) };
    let (ty, given) = (declared_type(ir, op), ir.attr_type(value).unwrap_or(Type::NONE));
    match ir.attr_kind(value) {
        AttrKind::Dialect { .. } => Ok(()),
        AttrKind::String(..) | AttrKind::Opaque(..) => {
            bail!("starts as a number, as elements or as `#emitc.opaque`, not as {}", value)
        }
        _ if given != initializer_type(ir, ty) || ir.is_tensor(ty) => {
            bail!("has the type {}, so it cannot start as a value of {}", ty, given)
        }
        _ => Ok(()),
    }
}

/// The op called `kind` that the property `prop` of `user` names.
fn resolve(ir: &Ir, user: Op, prop: &str, kind: &str, symbols: &Symbols) -> Result<Op> {
    let Some(reference) = ir.prop(user, prop) else { bail!("needs the attribute `{}`", prop) };
    let found = symbols.resolve(ir, user, reference).filter(|&op| ir.is(op, kind));
    found.ok_or_else(|| error!("refers to {}, but there is no such `{}` around it", reference, kind))
}

fn verify_reference(ir: &Ir, op: Op, declaration: Op, wanted: Type) -> Result {
    if ir.result_type(op) == wanted {
        return Ok(());
    }
    let mismatch = error!("must give {}, not {}", wanted, ir.result_type(op));
    Err(mismatch.note(ir.loc(declaration), msg!("what it refers to is declared here")))
}

fn verify_get_global(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let global = resolve(ir, op, "name", GLOBAL, symbols)?;
    let ty = declared_type(ir, global);
    verify_reference(ir, op, global, if is_array(ir, ty) { ty } else { CType::LValue(ty).make(ir) })
}

fn verify_get_field(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let field = resolve(ir, op, "field_name", FIELD, symbols)?;
    verify_reference(ir, op, field, declared_type(ir, field))
}
