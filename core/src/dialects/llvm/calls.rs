//! Calls, and `llvm.intr.assume`, which has operand bundles as they do.

use super::flags::{ALIAS_PROPS, CALLING_CONVENTION, CONVENTION_PREFIX, Prefix, TAIL_CALL};
use super::functions::{SIGNATURE_ATTR, is_variadic};
use super::globals::may_hide_symbols;
use super::types::{VALUE, as_signature, is_pointer};
use super::{CALL, FUNC};
use crate::dialects::constraints::{I1, STRINGS};
use crate::dialects::function_like::{self, ARG_ATTRS, RESULT_ATTRS, resolve_function, verify_call_types};
use crate::ir::{
    Attr, AttrConstraint, Dialect, Ir, Op, OpDef, OpSpec, Presence, Result, Symbols, Type, Value, ensure, error, msg,
};
use crate::syntax::{Parser, Printer};

const PREFIXES: [Prefix; 2] = [CONVENTION_PREFIX, Prefix { prop: "TailCallKind", def: &TAIL_CALL, is_attribute: true }];

pub(super) fn define(d: &mut Dialect) {
    bundled(d.op(CALL, "Calls a function by its name, or through a pointer.").operands("callee_operands", VALUE))
        .optional_result("result", VALUE)
        .optional_prop("callee", AttrConstraint::SymbolRef)
        .optional_prop("var_callee_type", SIGNATURE_ATTR)
        .llvm_fast_math()
        .enum_prop("CConv", &CALLING_CONVENTION)
        .enum_prop("TailCallKind", &TAIL_CALL)
        .signature_attrs()
        .kept_props("memory_effects convergent no_unwind will_return no_inline always_inline inline_hint")
        .kept_props(ALIAS_PROPS)
        .syntax(parse_call, print_call)
        .verify(verify_pointer)
        .verify_late(verify_callee);
    bundled(d.op("llvm.intr.assume", "Promises that a condition holds, and what its bundles say.").operand("cond", I1))
        .syntax(parse_assume, print_assume);
}

fn bundled(def: &mut OpDef) -> &mut OpDef {
    let none = Presence::with_default(|ir| ir.ints_attr(Type::I32, Vec::new()));
    def.operands("op_bundle_operands", VALUE)
        .prop_with("op_bundle_sizes", AttrConstraint::Ints(Type::I32), none)
        .always_stored("op_bundle_sizes")
        .optional_prop("op_bundle_tags", STRINGS)
        .verify(verify_bundles)
}

/// A call of the function that the symbol reference `callee` names or, without one, that the first operand points to.
pub fn call(callee: Option<Attr>, operands: &[Value], result: Option<Type>) -> OpSpec<'static> {
    OpSpec::new(CALL).prop("callee", callee).operands(operands).results(result.as_slice())
}

/// The tag and the operands of each bundle of a verified op.
pub(super) fn bundles(ir: &Ir, op: Op) -> Vec<(&str, &[Value])> {
    let mut rest = ir.group(op, "op_bundle_operands");
    let tags = ir.prop(op, "op_bundle_tags").and_then(|tags| ir.as_array(tags)).unwrap_or_default();
    let bundle = |(&tag, &size): (&Attr, &i64)| Some((ir.as_str(tag)?, rest.split_off(..size as usize)?));
    tags.iter().zip(ir.ints_prop(op, "op_bundle_sizes")).map_while(bundle).collect()
}

fn verify_bundles(ir: &Ir, op: Op) -> Result {
    let (sizes, operands) = (ir.ints_prop(op, "op_bundle_sizes"), ir.group(op, "op_bundle_operands").len());
    let tags = ir.prop(op, "op_bundle_tags").and_then(|tags| ir.as_array(tags)).map_or(0, <[Attr]>::len);
    ensure!(tags == sizes.len(), "has {} tags for {} operand bundles", tags, sizes.len());
    let add_up = sizes.iter().all(|&size| size >= 0) && sizes.iter().sum::<i64>() == operands as i64;
    ensure!(add_up, "has {} operands in bundles, which `op_bundle_sizes` does not add up to", operands);
    Ok(())
}

/// `["align"(%p, %n : !llvm.ptr, i64)]` or nothing. It gives the operands of all bundles.
fn parse_bundles(parser: &mut Parser, spec: &mut OpSpec) -> Result<Vec<Value>> {
    let bundle = |parser: &mut Parser| {
        let tag = parser.string()?;
        parser.expect("(")?;
        let operands = parser.typed_values()?;
        parser.expect(")").map(|()| (parser.ir.string_attr(&tag), operands))
    };
    let bundles = if parser.at("[") { parser.delimited("[", "]", bundle)? } else { Vec::new() };
    let (tags, operands): (Vec<Attr>, Vec<Vec<Value>>) = bundles.into_iter().unzip();
    if !tags.is_empty() {
        let sizes = parser.ir.ints_attr(Type::I32, operands.iter().map(|it| it.len() as i64).collect());
        spec.props.extend([("op_bundle_sizes", sizes), ("op_bundle_tags", parser.ir.array_attr(tags))]);
    }
    Ok(operands.concat())
}

fn print_bundles(printer: &mut Printer, op: Op) {
    if let bundles @ [_, ..] = &bundles(printer.ir, op)[..] {
        printer.text(" [").list(bundles, |printer, &(tag, operands)| {
            printer.quoted(tag.as_bytes()).text("(");
            if operands.is_empty() { printer } else { printer.typed_values(operands) }.text(")")
        });
        printer.text("]");
    }
}

fn parse_assume<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let condition = parser.operand()?;
    let (bundled, ty) = (parse_bundles(parser, spec)?, parser.colon_type()?);
    spec.operands.push(parser.resolve(condition, ty)?);
    spec.operands.extend(bundled);
    parser.attr_dict(spec)
}

fn print_assume(printer: &mut Printer, op: Op) {
    let condition = printer.ir.operand(op, 0);
    print_bundles(printer.text(" ").value(condition), op);
    printer.text(" : i1").attr_dict(op, &["op_bundle_sizes", "op_bundle_tags"]);
}

/// `@f(%a) : (i32) -> f32`, or `%f(%a) : !llvm.ptr, (i32) -> f32`.
fn parse_call<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    PREFIXES.iter().for_each(|prefix| prefix.parse(parser, spec));
    let pointer = parser.at_operand().then(|| parser.operand()).transpose()?;
    if pointer.is_none() {
        spec.props.push(("callee", parser.attr()?));
    }
    let arguments = parser.delimited("(", ")", Parser::operand)?;
    if parser.eat("vararg") {
        parser.expect("(")?;
        let ty = parser.ty()?;
        spec.props.push(("var_callee_type", parser.ir.type_attr(ty)));
        parser.expect(")")?;
    }
    let bundled = parse_bundles(parser, spec)?;
    parser.attr_dict(spec)?;
    parser.expect(":")?;
    let mut operands = Vec::new();
    if let Some(pointer) = pointer {
        let ty = parser.ty()?;
        operands.push(parser.resolve(pointer, ty)?);
        parser.expect(",")?;
    }
    let (inputs, arg_attrs): (Vec<Type>, Vec<Attr>) =
        parser.delimited("(", ")", |parser| function_like::parse_input(parser, None))?.into_iter().unzip();
    if !parser.at("->") {
        return Err(parser.expected("`->` and the result types"));
    }
    let (results, result_attrs): (Vec<Type>, Vec<Attr>) = function_like::parse_results(parser)?.into_iter().unzip();
    operands.extend(parser.resolve_each(&arguments, &inputs)?);
    let ir = &*parser.ir;
    *spec = std::mem::take(spec)
        .operands(&operands)
        .operands(&bundled)
        .results(&results)
        .prop(ARG_ATTRS, ir.signature_attrs_prop(arg_attrs))
        .prop(RESULT_ATTRS, ir.signature_attrs_prop(result_attrs));
    Ok(())
}

/// The pointer that an indirect call goes through, and the arguments of any call.
pub(super) fn pointer_and_arguments(ir: &Ir, op: Op) -> (Option<Value>, &[Value]) {
    match ir.group(op, "callee_operands") {
        [pointer, arguments @ ..] if ir.prop(op, "callee").is_none() => (Some(*pointer), arguments),
        arguments => (None, arguments),
    }
}

const SPELT: [&str; 8] = [
    "callee",
    "CConv",
    "TailCallKind",
    "var_callee_type",
    "op_bundle_sizes",
    "op_bundle_tags",
    ARG_ATTRS,
    RESULT_ATTRS,
];

fn print_call(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (pointer, arguments) = pointer_and_arguments(ir, op);
    PREFIXES.iter().for_each(|prefix| prefix.print(printer, op));
    match pointer {
        Some(pointer) => printer.text(" ").value(pointer),
        None => printer.text(" ").attr(ir.prop(op, "callee").unwrap_or(Attr::UNIT)),
    };
    printer.text("(").values(arguments).text(")");
    if let Some(ty) = ir.type_prop(op, "var_callee_type") {
        printer.text(" vararg(").ty(ty).text(")");
    }
    print_bundles(printer, op);
    printer.attr_dict(op, &SPELT).text(" : ");
    pointer.into_iter().for_each(|pointer| _ = printer.type_of(pointer).text(", "));
    function_like::print_slots(printer.text("("), op, &ir.types_of(arguments), ARG_ATTRS).text(")");
    match &ir.types_of(ir.results(op))[..] {
        [] => _ = printer.text(" -> ()"),
        results => function_like::print_results(printer, op, results),
    }
}

fn verify_pointer(ir: &Ir, op: Op) -> Result {
    let has_pointer = pointer_and_arguments(ir, op).0.is_some_and(|pointer| is_pointer(ir, ir.type_of(pointer)));
    ensure!(has_pointer || ir.prop(op, "callee").is_some(), "needs a `callee`, or a pointer as its first operand");
    Ok(())
}

fn verify_callee(ir: &Ir, op: Op, symbols: &Symbols) -> Result {
    let Some(name) = ir.prop(op, "callee") else { return Ok(()) };
    if symbols.resolve(ir, op, name).map_or_else(|| may_hide_symbols(ir, op), |it| !ir.def(it).is_registered()) {
        return Ok(());
    }
    let callee = resolve_function(ir, op, "callee", FUNC, symbols)?;
    let (signature, mut arguments) = (ir.signature(callee), ir.group(op, "callee_operands"));
    if is_variadic(ir, callee) {
        let (stated, own) = (ir.type_prop(op, "var_callee_type"), ir.type_prop(callee, "function_type"));
        if stated.and_then(|ty| as_signature(ir, ty)).is_none() {
            let help = msg!("write `vararg(...)` with {} after the arguments", own.unwrap_or(Type::NONE));
            return Err(error!("calls a variadic function, so it must state that function's type").help(help));
        }
        arguments = &arguments[..arguments.len().min(signature.inputs.len())];
    }
    verify_call_types(ir, op, arguments, signature)
        .map_err(|error| error.note(ir.loc(callee), msg!("the callee is defined here")))
}
