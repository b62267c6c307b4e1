//! The pieces of syntax that structured ops share.

use super::bodies::Computes;
use super::{implied, verify};
use crate::ir::{Diagnostic, Op, OpSpec, Result, msg};
use crate::syntax::{Parser, Printer};

/// `ins(%a, %b : types) outs(%c : type)`, where either may be left out.
pub(super) fn parse_ins_outs<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    for keyword in ["ins", "outs"] {
        let mut values = Vec::new();
        if p.eat(keyword) {
            p.expect("(")?;
            if !p.at_operand() {
                return Err(p.expected("an operand"));
            }
            values = p.typed_values()?;
            p.expect(")")?;
        }
        spec.push_group(&values);
    }
    Ok(())
}

pub(super) fn print_ins_outs(p: &mut Printer, op: Op) {
    for (opening, group) in [(" ins(", "inputs"), (" outs(", "outputs")] {
        if let values @ [_, ..] = p.ir.group(op, group) {
            p.text(opening).typed_values(values).text(")");
        }
    }
}

/// `{attrs} ins(...) outs(...) -> types`, for an op whose name and properties imply its body.
pub(super) fn parse_named<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    if p.eat("<") {
        p.attr_dict(spec)?;
        p.expect(">")?;
    }
    p.attr_dict(spec)?;
    parse_ins_outs(p, spec)?;
    p.attr_dict(spec)?;
    spec.results.extend(p.arrow_types()?);
    imply_body(p, spec)
}

pub(super) fn print_named(p: &mut Printer, op: Op, elided: &[&str]) {
    let ir = p.ir;
    print_ins_outs(p.attr_dict(op, elided), op);
    p.arrow_types(&ir.types_of(ir.results(op)));
}

pub(super) fn imply_body<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let computes = Computes::required_of(p.ir, p.def(), spec.get_prop("kind"))?;
    let named = |mut error: Diagnostic| {
        error.message = msg!("`{}` {}", spec.name, error.message.clone());
        error
    };
    verify::counts(computes, spec.group_sizes[0] as usize, spec.group_sizes[1] as usize).map_err(named)?;
    let loc = p.op_loc();
    let body = implied::build(p.ir, computes, spec, loc)?;
    spec.regions.push(body);
    Ok(())
}
