//! Pieces of text that are read into a program that exists already.

use super::Parser;
use crate::ir::{Attr, Ir, Loc, Op, Result, Span, Value, ensure};
use crate::syntax::TokenKind;

/// Reads ops in which `%0`, `%1` and so on stand for `values`. They are all at `loc`, and not yet in the program.
/// After an error, which is placed in `text`, half-made ops may be using `values`.
pub fn parse_snippet(ir: &mut Ir, text: &str, values: &[Value], loc: Loc) -> Result<Vec<Op>> {
    let block = ir.new_block();
    let registry = ir.registry().clone();
    let mut parser = Parser::new(ir, &registry, text);
    parser.open_scope(false, 0);
    for (number, &value) in values.iter().enumerate() {
        parser.bind(parser.ir.name(&number.to_string()), Span::default(), &[value]);
    }
    while parser.token.kind != TokenKind::End {
        parser.op(block)?;
    }
    parser.close_scope(true)?;
    parser.finish_aliases()?;
    let ops: Vec<Op> = ir.ops(block).collect();
    for op in ops.iter().flat_map(|&op| ir.walk(op)).collect::<Vec<_>>() {
        ir.set_loc(op, loc);
        ir.values_defined_by(op).collect::<Vec<_>>().into_iter().for_each(|value| ir.set_value_loc(value, loc));
    }
    Ok(ops)
}

/// Reads a text that is one attribute.
pub fn parse_attr(ir: &mut Ir, text: &str) -> Result<Attr> {
    let registry = ir.registry().clone();
    let mut parser = Parser::new(ir, &registry, text);
    let attr = parser.attr()?;
    ensure!(parser.at_kind(TokenKind::End), "expected one attribute, but `{}` follows it", parser.peek().text);
    parser.finish_aliases().map(|()| attr)
}
