//! Making masks, and `vector.mask`, which applies one to another op.

use super::types::*;
use crate::dialects::constraints::{ANY, INDEX};
use crate::exec::listed;
use crate::ir::{
    Arity, AttrConstraint, Dialect, Ir, Op, OpSpec, Region, Result, Trait, Type, Value, counted, ensure, error,
};
use crate::syntax::{Parser, Printer};

/// `MaskableOpInterface`: the op may stand in a `vector.mask` whose mask has these dimensions.
pub(super) struct Maskable(pub fn(&Ir, Op) -> Vec<Dim>);

pub(super) fn define(d: &mut Dialect) {
    d.op("vector.constant_mask", "A mask that is set in a box of known sizes, from the first element on.")
        .prop("mask_dim_sizes", AttrConstraint::Ints(Type::I64))
        .result("result", ANY_MASK)
        .format("$mask_dim_sizes attr-dict `:` type($result)")
        .verify_types(verify_constant_mask)
        .pure();

    d.op("vector.create_mask", "A mask that is set in a box of given sizes, from the first element on.")
        .operands("operands", INDEX)
        .result("result", ANY_MASK)
        .format("$operands attr-dict `:` type($result)")
        .verify_types(|ir, op| check_size_count(ir, op, ir.operands(op).len()))
        .pure();

    d.op("vector.mask", "Runs one op on only those elements that a mask selects.")
        .operand("mask", MASK)
        .optional_operand("passthru", ANY)
        .results("results", ANY)
        .region("maskRegion", Arity::One)
        .ends_blocks_with("vector.yield")
        .traits(&[Trait::NoRegionArguments])
        .syntax(parse_mask, print_mask)
        .verify(verify_mask)
        .masking()
        .effects_of_regions();

    d.op("vector.yield", "Ends the region of a `vector.mask`, and hands values to it.")
        .operands("operands", ANY)
        .format("attr-dict ($operands^ `:` type($operands))?")
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .pure();
}

/// The mask of the `vector.mask` that `op` stands in.
pub fn mask_around(ir: &Ir, op: Op) -> Option<Value> {
    ir.parent_op(op).filter(|&parent| ir.is_masking(parent)).map(|parent| ir.operand(parent, 0))
}

/// The op that a `vector.mask` applies to, unless it is empty.
pub fn masked_op(ir: &Ir, mask: Op) -> Option<Op> {
    ir.children(mask).next().filter(|&op| ir.next_op(op).is_some())
}

/// The dimensions of a mask. One without any counts as having one of size 1.
pub(super) fn box_dims(ir: &Ir, ty: Type) -> Vec<Dim> {
    Some(dims(ir, ty)).filter(|dims| !dims.is_empty()).unwrap_or_else(|| vec![UNIT])
}

fn check_size_count(ir: &Ir, op: Op, given: usize) -> Result {
    let (ty, wanted) = (ir.result_type(op), box_dims(ir, ir.result_type(op)).len());
    ensure!(given == wanted, "needs {} for {}, but has {}", counted(wanted, "size"), ty, given);
    Ok(())
}

fn verify_constant_mask(ir: &Ir, op: Op) -> Result {
    let sizes = ir.ints_prop(op, "mask_dim_sizes");
    check_size_count(ir, op, sizes.len())?;
    for (&size, (length, is_scalable)) in sizes.iter().zip(box_dims(ir, ir.result_type(op))) {
        ensure!((0..=length).contains(&size), "has the size {} in a dimension of size {}", size, length);
        ensure!(!is_scalable || size == 0 || size == length, "must set all or none of a scalable dimension");
    }
    let is_plain = !sizes.contains(&0) || sizes.iter().all(|&size| size == 0);
    ensure!(is_plain, "sets nothing, so all its sizes must be 0, but they are {}", listed(sizes));
    Ok(())
}

fn parse_mask<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let mask = parser.operand()?;
    let passthru = parser.eat(",").then(|| parser.operand()).transpose()?;
    let region = parser.region_as_written(&[], false)?;
    yield_results(parser, region);
    spec.regions.push(region);
    parser.attr_dict(spec)?;
    let ty = parser.colon_type()?;
    spec.results.extend(parser.arrow_types()?);
    spec.operands.push(parser.resolve(mask, ty)?);
    if let Some(passthru) = passthru {
        let ty = spec.results.first().ok_or_else(|| error!("a `vector.mask` with a passthru value needs a result"))?;
        spec.operands.push(parser.resolve(passthru, *ty)?);
    }
    Ok(())
}

/// Ends a region that holds one op with a yield of its results.
fn yield_results(parser: &mut Parser, region: Region) {
    let (loc, ir) = (parser.op_loc(), &mut *parser.ir);
    if let Some(block) = ir.only_block(region)
        && let Some(op) = ir.last_op(block).filter(|&op| !ir.has_trait(op, Trait::Terminator))
    {
        let spec = OpSpec::new("vector.yield").operands(ir.results(op));
        let end = ir.create_op(&spec, loc);
        ir.place_op(end, block, None);
    }
    parser.ensure_terminator(region);
}

fn print_mask(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    printer.text(" ").values(ir.operands(op)).text(" { ");
    ir.children(op).take(1).for_each(|first| printer.op_without_results(first));
    printer.text(" }").attr_dict(op, &[]).text(" : ").type_of(ir.operand(op, 0));
    if let results @ [_, ..] = ir.results(op) {
        let (open, close) = if results.len() > 1 { ("(", ")") } else { ("", "") };
        printer.text(" -> ").text(open).types_of(results).text(close);
    }
}

fn verify_mask(ir: &Ir, op: Op) -> Result {
    let (inner, results) = (ir.children(op).collect::<Vec<_>>(), ir.types_of(ir.results(op)));
    ensure!(inner.len() <= 2, "applies to one op, but holds {}", inner.len() - 1);
    let yielded = inner.last().map_or(&[][..], |&end| ir.operands(end));
    ensure!(ir.types_of(yielded) == results, "returns {}, but its region gives {}", results, ir.types_of(yielded));
    let passthru = ir.types_of(ir.group(op, "passthru"));
    ensure!(passthru.is_empty() || passthru == results, "needs one result, of the type of its passthru value");
    let Some(masked) = masked_op(ir, op) else { return Ok(()) };
    let Maskable(mask_dims) = ir.record(masked).ok_or_else(|| error!("cannot apply to {}", masked))?;
    ensure!(yielded == ir.results(masked), "must yield the results of the op that it applies to");
    let (wanted, given) = (vector_of(ir, &mask_dims(ir, masked), Type::I1), ir.get_type(op, "mask"));
    ensure!(given == wanted, "needs a mask of type {} for its {}, but has {}", wanted, masked, given);
    ensure!(passthru.is_empty() || ir.is(masked, "vector.transfer_read"), "takes no passthru value for {}", masked);
    Ok(())
}
