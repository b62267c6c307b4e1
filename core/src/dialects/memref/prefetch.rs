//! `memref.prefetch`, and the hints that `affine.prefetch` shares with it.

use super::rules::verify_indices;
use crate::dialects::constraints::{INDEX, MEMREF};
use crate::ir::{Attr, AttrConstraint, Dialect, Ir, Op, Result, Type, ensure, msg};
use crate::syntax::{Directive, DirectiveArg, Parser};

pub(super) fn define(d: &mut Dialect) {
    d.op("memref.prefetch", "Hints that an element, or an instruction, will soon be needed.")
        .operand("memref", MEMREF)
        .operands("indices", INDEX)
        .prop("isWrite", AttrConstraint::Bool)
        .prop("localityHint", AttrConstraint::Int(Type::I32))
        .prop("isDataCache", AttrConstraint::Bool)
        .format(
            "$memref `[` $indices `]` `,` custom<PrefetchFlag>($isWrite) `,` `locality` `<` $localityHint `>` `,` \
             custom<PrefetchFlag>($isDataCache) attr-dict `:` type($memref)",
        )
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
    name: "PrefetchFlag",
    signatures: &[&[DirectiveArg::Prop]],
    parse: |parser, state, args| state.set_prop(&args[0], parse_prefetch_flag(parser, &args[0])?.1),
    print: |printer, op, args| _ = printer.text(prefetch_flag(printer.ir, op, &args[0])),
};

/// The words for false and for true.
fn words(flag: &str) -> [&'static str; 2] {
    if flag == "isWrite" { ["read", "write"] } else { ["instr", "data"] }
}

pub fn parse_prefetch_flag<'f>(parser: &mut Parser, flag: &'f str) -> Result<(&'f str, Attr)> {
    let words @ [no, yes] = words(flag);
    let found = words.iter().position(|word| parser.eat(word));
    let found = found.ok_or_else(|| parser.expected_message(msg!("`{}` or `{}`", no, yes)))?;
    Ok((flag, Attr::bool(found == 1)))
}

pub fn prefetch_flag(ir: &Ir, op: Op, flag: &str) -> &'static str {
    words(flag)[usize::from(ir.prop(op, flag) == Some(Attr::TRUE))]
}
