//! How a function is written.

use super::{ARG_ATTRS, RESULT_ATTRS};
use crate::ir::{Attr, FunctionType, Op, OpSpec, Result, Type, error, msg};
use crate::syntax::{Argument, Parser, Printer, RegionStyle};

/// An argument or a result, as a signature declares it.
type Slot = (Type, Attr);

pub(super) fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let visibility = ["public", "private", "nested"].into_iter().find(|word| parser.eat(word));
    let name = parser.symbol_name()?;
    let mut named = Vec::new();
    let is_named = parser.peek_second().text.starts_with('%');
    let inputs = parser.delimited("(", ")", |parser| parse_input(parser, is_named.then_some(&mut named)))?;
    let results = parse_results(parser)?;

    let ir = &*parser.ir;
    let ((inputs, arg_attrs), (results, result_attrs)) = (inputs.into_iter().unzip(), results.into_iter().unzip());
    *spec = std::mem::take(spec)
        .prop("sym_name", ir.string_attr(&name))
        .prop("function_type", ir.type_attr(ir.function_type(inputs, results)))
        .prop(ARG_ATTRS, ir.signature_attrs_prop(arg_attrs))
        .prop(RESULT_ATTRS, ir.signature_attrs_prop(result_attrs));
    match visibility.map(|visibility| ir.string_attr(visibility)) {
        given @ Some(_) if parser.def().prop_def("sym_visibility").is_none() => {
            spec.attrs = Some(ir.with_entry(Attr::EMPTY_DICT, "sym_visibility", given));
        }
        given => spec.props.extend(given.map(|visibility| ("sym_visibility", visibility))),
    }
    parser.attr_dict_with_keyword(spec)?;

    let (opening, has_body) = (parser.here(), parser.at("{"));
    let body = if has_body { parser.region(&named)? } else { parser.ir.new_region() };
    if has_body && parser.ir.entry_block(body).is_none() {
        return Err(error!("a function's body cannot be empty").at(opening).help(msg!("end it with `return`")));
    }
    spec.regions.push(body);
    Ok(())
}

/// Either every argument has a name, or none has.
pub(in crate::dialects) fn parse_input(parser: &mut Parser, named: Option<&mut Vec<Argument>>) -> Result<Slot> {
    let name = if named.is_some() { Some(parser.value_name()?) } else { None };
    name.map_or(Ok(()), |_| parser.expect(":"))?;
    let (ty, attrs) = parse_slot(parser)?;
    let loc = parser.trailing_location()?;
    if let (Some(name), Some(named)) = (name, named) {
        named.push(Argument { name, ty, loc });
    }
    Ok((ty, attrs))
}

/// `-> type`, `-> (types with attributes)` or nothing.
pub(in crate::dialects) fn parse_results(parser: &mut Parser) -> Result<Vec<Slot>> {
    match parser.eat("->") {
        true if parser.at("(") => parser.delimited("(", ")", parse_slot),
        true => Ok(vec![(parser.ty()?, Attr::EMPTY_DICT)]),
        false => Ok(Vec::new()),
    }
}

fn parse_slot(parser: &mut Parser) -> Result<Slot> {
    Ok((parser.ty()?, if parser.at("{") { parser.dictionary()? } else { Attr::EMPTY_DICT }))
}

pub(super) fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    if let Some(visibility) = ir.str_prop(op, "sym_visibility").or_else(|| ir.as_str(ir.attr(op, "sym_visibility")?)) {
        printer.text(" ").text(visibility);
    }
    printer.text(" ").symbol_name(ir.symbol_name(op).unwrap_or_default());
    print_signature(printer, op, "");
    printer.attr_dict_with_keyword(op, &["sym_name", "sym_visibility", "function_type", ARG_ATTRS, RESULT_ATTRS]);
    if ir.body(op).is_some() {
        printer.text(" ").region(ir.regions(op)[0], RegionStyle::BODY);
    }
}

/// The arguments, which `more` may follow inside the parentheses, and the results.
pub(in crate::dialects) fn print_signature(printer: &mut Printer, op: Op, more: &str) {
    let ir = printer.ir;
    let FunctionType { inputs, results } = ir.signature(op);
    match ir.body(op) {
        Some(entry) => printer.text("(").list(ir.args(entry).iter().enumerate(), |printer, (position, &arg)| {
            printer.argument(arg, ir.signature_attrs(op, ARG_ATTRS, position))
        }),
        None => print_slots(printer.text("("), op, inputs, ARG_ATTRS),
    };
    print_results(printer.text(more).text(")"), op, results);
}

pub(in crate::dialects) fn print_results(printer: &mut Printer, op: Op, results: &[Type]) {
    if (0..results.len()).any(|position| printer.ir.signature_attrs(op, RESULT_ATTRS, position) != Attr::EMPTY_DICT) {
        print_slots(printer.text(" -> ("), op, results, RESULT_ATTRS).text(")");
    } else {
        printer.arrow_types(results);
    }
}

/// Each type with the dictionary that `prop` has for it.
pub(in crate::dialects) fn print_slots<'p, 'a>(
    printer: &'p mut Printer<'a>,
    op: Op,
    types: &[Type],
    prop: &str,
) -> &'p mut Printer<'a> {
    let ir = printer.ir;
    printer.list(types.iter().enumerate(), |printer, (position, &ty)| {
        printer.ty(ty).optional_dictionary(ir.entries(ir.signature_attrs(op, prop, position)))
    })
}
