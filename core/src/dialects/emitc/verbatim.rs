//! Text that goes into the C as it is.

use super::types::*;
use crate::ir::{Attr, AttrConstraint, Dialect, Ir, Op, OpSpec, Result, Type, bail, counted, ensure};
use crate::syntax::{Parser, Printer};

const IS_STANDARD: &str = "is_standard_include";

pub(super) fn define(d: &mut Dialect) {
    d.op("emitc.include", "C's `#include`.")
        .prop("include", AttrConstraint::String)
        .optional_prop(IS_STANDARD, AttrConstraint::Unit)
        .syntax(parse_include, print_include);

    d.op("emitc.verbatim", "Any text, with its operands in the place of each `{}`.")
        .prop("value", AttrConstraint::String)
        .operands("fmtArgs", C_TYPE_OR_LVALUE)
        .format("$value (`args` $fmtArgs^ `:` type($fmtArgs))? attr-dict")
        .verify(|ir, op| verbatim_pieces(ir, op).map(drop));
}

/// The text before, between and after the operands of an `emitc.verbatim`. With operands, `{{` stands for `{`.
pub fn verbatim_pieces(ir: &Ir, op: Op) -> Result<Vec<String>> {
    let Some(text) = ir.str_prop(op, "value") else { bail!("needs its text to be UTF-8") };
    let operands = ir.operands(op).len();
    if operands == 0 {
        return Ok(vec![text.to_owned()]);
    }
    let (mut pieces, mut piece, mut letters) = (Vec::new(), String::new(), text.chars());
    while let Some(letter) = letters.next() {
        match (letter == '{').then(|| letters.next()) {
            None | Some(Some('{')) => piece.push(letter),
            Some(Some('}')) => pieces.push(std::mem::take(&mut piece)),
            Some(_) => bail!("has a `{` that is neither doubled nor closed at once"),
        }
    }
    ensure!(
        pieces.len() == operands,
        "has {} for {}",
        counted(pieces.len(), "placeholder"),
        counted(operands, "operand")
    );
    pieces.push(piece);
    Ok(pieces)
}

fn parse_include<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let is_standard = parser.eat("<");
    spec.props.push(("include", parser.attr_of_type(Type::NONE)?));
    if is_standard {
        parser.expect(">")?;
        spec.props.push((IS_STANDARD, Attr::UNIT));
    }
    parser.attr_dict(spec)
}

fn print_include(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (open, close) = if ir.prop(op, IS_STANDARD).is_some() { (" <", ">") } else { (" ", "") };
    printer.text(open).attr_without_type(ir.prop(op, "include").unwrap_or(Attr::UNIT)).text(close);
    printer.attr_dict(op, &["include", IS_STANDARD]);
}
