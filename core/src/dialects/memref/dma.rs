//! Transfers that run beside the program.

use super::rules::check_index_count;
use crate::dialects::constraints::{ANY, INDEX, MEMREF};
use crate::ir::{Dialect, Ir, Op, OpSpec, Result, Type, Value, counted, ensure, error};
use crate::syntax::{Operand, Parser, Printer};

pub(super) fn define(d: &mut Dialect) {
    d.op("memref.dma_start", "Starts to copy elements between two buffers, without waiting for the end.")
        .operands("operands", ANY)
        .syntax(parse_start, print_start)
        .verify(|ir, op| Transfer::of(ir, op).map(drop));

    d.op("memref.dma_wait", "Waits until the transfer that has this tag is done.")
        .operand("tagMemRef", MEMREF)
        .operands("tagIndices", INDEX)
        .operand("numElements", INDEX)
        .format("$tagMemRef `[` $tagIndices `]` `,` $numElements attr-dict `:` type($tagMemRef)")
        .verify(|ir, op| check_index_count(ir, ir.get_type(op, "tagMemRef"), ir.group(op, "tagIndices").len()));
}

/// A memref and the indices of one of its elements.
pub type Element<'a> = (Value, &'a [Value]);

/// The operands of a `dma_start`, which only the ranks of its memrefs tell apart.
pub struct Transfer<'a> {
    pub source: Element<'a>,
    pub target: Element<'a>,
    pub count: Value,
    pub tag: Element<'a>,
    /// Nothing, or the stride and how many elements to move at each.
    pub stride: &'a [Value],
}

impl<'a> Transfer<'a> {
    pub fn of(ir: &'a Ir, op: Op) -> Result<Transfer<'a>> {
        let mut rest = ir.operands(op);
        let source = take_element(ir, &mut rest, "source")?;
        let target = take_element(ir, &mut rest, "target")?;
        let count = take_indices(ir, &mut rest, 1, "number of elements")?[0];
        let tag = take_element(ir, &mut rest, "tag")?;
        let left = rest.len();
        ensure!(left == 0 || left == 2, "takes two operands for a stride, or none, but has {} after its tag", left);
        Ok(Transfer { source, target, count, tag, stride: take_indices(ir, &mut rest, left, "stride")? })
    }
}

fn take_element<'a>(ir: &Ir, rest: &mut &'a [Value], what: &str) -> Result<Element<'a>> {
    let &memref = rest.split_off_first().ok_or_else(|| error!("has no operand left for its {}", what))?;
    let ty = ir.type_of(memref);
    let shape = &ir.as_memref(ty).ok_or_else(|| error!("needs a ranked memref as its {}, but has {}", what, ty))?.shape;
    Ok((memref, take_indices(ir, rest, shape.len(), what)?))
}

fn take_indices<'a>(ir: &Ir, rest: &mut &'a [Value], count: usize, what: &str) -> Result<&'a [Value]> {
    let indices = rest.split_off(..count).ok_or_else(|| error!("has too few operands for its {}", what))?;
    for ty in ir.types_of(indices) {
        ensure!(
            ty == Type::INDEX,
            "needs {} of type `index` for its {}, but has {}",
            counted(count, "operand"),
            what,
            ty
        );
    }
    Ok(indices)
}

fn parse_start<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    fn element(parser: &mut Parser) -> Result<(Operand, Vec<Operand>)> {
        Ok((parser.operand()?, parser.delimited("[", "]", Parser::operand)?))
    }
    let source = element(parser)?;
    let target = parser.expect(",").and_then(|()| element(parser))?;
    let count = parser.expect(",").and_then(|()| parser.operand())?;
    let tag = parser.expect(",").and_then(|()| element(parser))?;
    let stride = if parser.eat(",") { parser.operands()? } else { Vec::new() };
    parser.attr_dict(spec)?;
    parser.expect(":")?;
    let types = parser.types()?;
    ensure!(types.len() == 3, "expected the types of the source, the target and the tag, found {}", types.clone());
    let trailing = [Vec::new(), vec![count], stride];
    for (((memref, indices), ty), more) in [source, target, tag].into_iter().zip(types).zip(trailing) {
        if parser.ir.as_memref(ty).is_some() {
            check_index_count(parser.ir, ty, indices.len()).map_err(|fault| fault.at(memref.span))?;
        }
        spec.operands.push(parser.resolve(memref, ty)?);
        spec.operands.extend(parser.resolve_all(&[indices, more].concat(), Type::INDEX)?);
    }
    Ok(())
}

fn print_start(printer: &mut Printer, op: Op) {
    let Ok(Transfer { source, target, count, tag, stride }) = Transfer::of(printer.ir, op) else { return };
    let element = |printer: &mut Printer, (memref, indices): Element| {
        printer.value(memref).text("[").values(indices).text("]");
    };
    element(printer.text(" "), source);
    element(printer.text(", "), target);
    element(printer.text(", ").value(count).text(", "), tag);
    if !stride.is_empty() {
        printer.text(", ").values(stride);
    }
    printer.attr_dict(op, &[]).text(" : ").types_of(&[source.0, target.0, tag.0]);
}
