//! `memref.prefetch`, and the hints that `affine.prefetch` shares with it.

use super::rules::verify_indices;
use crate::dialects::constraints::{INDEX, MEMREF};
use crate::ir::{Attr, Dialect, Ir, Op, PropKind, Result, Type, ensure, msg};
use crate::syntax::{Directive, Parser};

pub(super) fn define(d: &mut Dialect) {
    d.op("memref.prefetch", "Hints that an element, or an instruction, will soon be needed.")
        .operand("memref", MEMREF)
        .operands("indices", INDEX)
        .prop("isWrite", PropKind::Bool)
        .prop("localityHint", PropKind::Int(Type::I32))
        .prop("isDataCache", PropKind::Bool)
        .format(" $memref[$indices], @flag($isWrite), locality<$localityHint>, @flag($isDataCache) attr-dict : type($memref)")
        .directive(&FLAG)
        .verify_types(verify_indices)
        .verify(verify_locality)
        .writes("memref");
}

fn verify_locality(ir: &Ir, op: Op) -> Result {
    let locality = ir.int_prop(op, "localityHint").unwrap_or_default();
    ensure!((0..=3).contains(&locality), "needs a locality from 0 to 3, but has {}", locality);
    Ok(())
}

/// One of the two flags, as a word.
static FLAG: Directive = Directive {
    name: "flag",
    parse: |parser, parsed, args| parse_prefetch_flag(parser, args[0]).map(|prop| parsed.spec.props.push(prop)),
    print: |printer, op, args| _ = printer.text(prefetch_flag(printer.ir, op, args[0])),
};

/// The words for false and for true.
fn words(flag: &str) -> [&'static str; 2] {
    if flag == "isWrite" { ["read", "write"] } else { ["instr", "data"] }
}

pub fn parse_prefetch_flag(parser: &mut Parser, flag: &'static str) -> Result<(&'static str, Attr)> {
    let words @ [no, yes] = words(flag);
    let found = words.iter().position(|word| parser.eat(word));
    let found = found.ok_or_else(|| parser.expected_message(msg!("`{}` or `{}`", no, yes)))?;
    Ok((flag, Attr::bool(found == 1)))
}

pub fn prefetch_flag(ir: &Ir, op: Op, flag: &str) -> &'static str {
    words(flag)[usize::from(ir.prop(op, flag) == Some(Attr::TRUE))]
}
