//! Making and freeing buffers.

use super::rules::*;
use crate::dialects::constraints::{ANY, ANY_MEMREF, INDEX, MEMREF};
use crate::ir::{
    Arity, AttrKind, DYNAMIC, Dialect, Ir, Op, OpDef, OpSpec, Result, Trait, Type, TypeConstraint, counted, ensure,
    list, type_constraint,
};
use crate::syntax::{Parser, Printer, RegionStyle};

const RANK_ONE: TypeConstraint = type_constraint!("a memref of rank 1", RankedMemRef, Rank(list![1]));

pub(super) fn define(d: &mut Dialect) {
    allocation(d.op("memref.alloc", "Makes a buffer on the heap.")).result_name("alloc");

    allocation(d.op("memref.alloca", "Makes a buffer on the stack, which lasts until its scope ends."))
        .result_name("alloca")
        .on_stack()
        .verify(verify_in_scope);

    d.op("memref.realloc", "Moves a buffer's elements into a new one of another length, and frees the old.")
        .operand("source", RANK_ONE)
        .optional_operand("dynamicResultSize", INDEX)
        .result("result", RANK_ONE)
        .optional_prop("alignment", ALIGNMENT)
        .format("$source (`(` $dynamicResultSize^ `)`)? attr-dict `:` type($source) `to` type($result)")
        .verify(verify_identity_layouts)
        .verify(verify_same_space)
        .verify(verify_same_element)
        .verify(|ir, op| check_dynamic_sizes(ir, op, "dynamicResultSize"))
        .frees("source")
        .allocates("result");

    d.op("memref.dealloc", "Frees a buffer that `memref.alloc` made.")
        .operand("memref", ANY_MEMREF)
        .format("$memref attr-dict `:` type($memref)")
        .frees("memref");

    d.op("memref.alloca_scope", "Runs its body, and then frees the stack buffers made in it.")
        .results("results", ANY)
        .region("bodyRegion", Arity::One)
        .ends_blocks_with("memref.alloca_scope.return")
        .traits(&[Trait::AutomaticAllocationScope, Trait::NoRegionArguments])
        .branches_to_one_region()
        .syntax(parse_scope, print_scope)
        .effects_of_regions();

    d.op("memref.alloca_scope.return", "Gives the results of the `memref.alloca_scope` around it.")
        .operands("results", ANY)
        .inside(&["memref.alloca_scope"])
        .traits(&[Trait::Terminator, Trait::ReturnLike])
        .format("attr-dict ($results^ `:` type($results))?")
        .verify(verify_yields_results)
        .pure();
}

fn allocation(def: &mut OpDef) -> &mut OpDef {
    def.operands("dynamicSizes", INDEX)
        .operands("symbolOperands", INDEX)
        .result("memref", MEMREF)
        .optional_prop("alignment", ALIGNMENT)
        .format("`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict `:` type($memref)")
        .verify_types(|ir, op| check_dynamic_sizes(ir, op, "dynamicSizes"))
        .verify_types(verify_symbols)
        .allocates("memref")
}

fn verify_symbols(ir: &Ir, op: Op) -> Result {
    let (ty, given) = (ir.result_type(op), ir.group(op, "symbolOperands").len());
    let wanted = layout_symbols(ir, ty);
    ensure!(given == wanted, "needs {} in `[]` for the layout of {}, but has {}", counted(wanted, "symbol"), ty, given);
    Ok(())
}

fn layout_symbols(ir: &Ir, ty: Type) -> usize {
    let layout = ir.as_memref(ty).and_then(|memref| memref.layout).filter(|_| !ir.has_identity_layout(ty));
    match layout.map(|layout| ir.attr_kind(layout)) {
        Some(AttrKind::AffineMap(map)) => map.symbols as usize,
        Some(AttrKind::Strided { strides, offset }) => {
            strides.iter().chain([offset]).filter(|&&it| it == DYNAMIC).count()
        }
        _ => 0,
    }
}

fn verify_in_scope(ir: &Ir, op: Op) -> Result {
    let scope = ir.ancestors(op).find(|&it| ir.has_trait(it, Trait::AutomaticAllocationScope) || ir.is_as_written(it));
    ensure!(scope.is_some(), "must be inside a function, or another op that frees stack buffers when it ends");
    Ok(())
}

fn parse_scope<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    spec.results.extend(parser.arrow_types()?);
    spec.regions.push(parser.region(&[])?);
    parser.attr_dict(spec)
}

fn print_scope(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (results, body) = (ir.results(op), ir.regions(op)[0]);
    printer.text(" ");
    if !results.is_empty() {
        printer.text(" -> (").types_of(results).text(")");
    }
    let style = RegionStyle::FULL.terminator(printer.has_explicit_terminator(body));
    printer.text(" ").region(body, style).attr_dict(op, &[]);
}
