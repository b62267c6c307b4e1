//! Loads, stores and prefetches at affine indices.

use super::applied::*;
use crate::dialects::constraints::*;
use crate::dialects::memref::{parse_prefetch_flag, prefetch_flag};
use crate::ir::{
    AttrConstraint, Dialect, Ir, Op, OpDef, OpSpec, Result, Type, TypeConstraint, Value, attr_constraint, counted,
    ensure, error, list, type_constraint,
};
use crate::syntax::{Parser, Printer};

const VECTOR_WITH_DIMENSIONS: TypeConstraint =
    type_constraint!("a vector with at least one dimension", Vector, NoneOf(list![Rank(list![0])]));

const LOCALITY: AttrConstraint = attr_constraint!("an `i32` from 0 to 3", Int(Type::I32), Range(0, 3));

pub(super) fn define(d: &mut Dialect) {
    for (name, summary, loaded) in [
        ("affine.load", "Reads the element at affine indices.", ANY),
        ("affine.vector_load", "Reads a vector that starts at affine indices.", VECTOR_WITH_DIMENSIONS),
    ] {
        indexed(d.op(name, summary)).result("result", loaded).syntax(parse, print).reads("memref").verify(verify);
    }
    for (name, summary, stored) in [
        ("affine.store", "Writes the element at affine indices.", ANY),
        ("affine.vector_store", "Writes a vector that starts at affine indices.", VECTOR_WITH_DIMENSIONS),
    ] {
        indexed(d.op(name, summary).operand("value", stored)).syntax(parse, print).writes("memref").verify(verify);
    }
    indexed(d.op("affine.prefetch", "Hints that the element at affine indices will be used soon."))
        .prop("isWrite", AttrConstraint::Bool)
        .prop("localityHint", LOCALITY)
        .prop("isDataCache", AttrConstraint::Bool)
        .syntax(parse_prefetch, print_prefetch)
        .verify(verify_prefetch);
}

fn indexed(def: &mut OpDef) -> &mut OpDef {
    def.operand("memref", MEMREF).operands("indices", INDEX).prop("map", AttrConstraint::AffineMap)
}

/// A buffer and a place in it.
#[derive(Clone, Copy)]
pub struct Access<'a> {
    pub memref: Value,
    pub indices: Applied<'a>,
}

impl<'a> Access<'a> {
    /// Where a load, store or prefetch goes.
    pub fn of(ir: &'a Ir, op: Op) -> Access<'a> {
        Access { memref: ir.get(op, "memref"), indices: Applied::of_prop(ir, op, "map", ir.group(op, "indices")) }
    }

    pub(super) fn print(self, printer: &mut Printer) {
        printer.value(self.memref).text("[").affine_map_of_values(self.indices.map, self.indices.operands).text("]");
    }

    fn verify_rank(self, ir: &Ir) -> Result {
        let (ty, given) = (ir.type_of(self.memref), self.indices.map.results.len());
        let rank = ir.rank(ty).unwrap_or(0);
        ensure!(rank == given, "needs {} for {}, but has {}", counted(rank, "subscript"), ty, given);
        Ok(())
    }
}

/// The value that is loaded or stored.
fn moved_value(ir: &Ir, op: Op) -> Value {
    ir.results(op).first().copied().unwrap_or_else(|| ir.operand(op, 0))
}

fn moves_vector(name: &str) -> bool {
    name.starts_with("affine.vector_")
}

/// `: memref<...>`, and the type of its elements.
fn parse_buffer_type(parser: &mut Parser) -> Result<(Type, Type)> {
    parser.expect(":")?;
    let first = parser.here();
    let ty = parser.ty()?;
    let element = parser.ir.as_memref(ty).map(|memref| memref.element);
    Ok((ty, element.ok_or_else(|| error!("expected a ranked memref type, found {}", ty).at(parser.since(first)))?))
}

fn parse<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let stored = spec.name.ends_with("store").then(|| parser.operand()).transpose()?;
    if stored.is_some() {
        parser.expect(",")?;
    }
    let place = Subscripted::parse(parser)?;
    spec.props.push(("map", place.map));
    parser.attr_dict(spec)?;
    let (ty, mut moved) = parse_buffer_type(parser)?;
    if moves_vector(spec.name) {
        parser.expect(",")?;
        moved = parser.ty()?;
    }
    match stored {
        Some(stored) => spec.operands.push(parser.resolve(stored, moved)?),
        None => spec.results.push(moved),
    }
    place.resolve(parser, ty, spec)
}

fn print(printer: &mut Printer, op: Op) {
    let ir = printer.ir;
    let (access, moved) = (Access::of(ir, op), moved_value(ir, op));
    printer.text(" ");
    if ir.results(op).is_empty() {
        printer.value(moved).text(", ");
    }
    access.print(printer);
    printer.attr_dict(op, &["map"]).text(" : ").type_of(access.memref);
    if moves_vector(ir.op_name(op)) {
        printer.text(", ").type_of(moved);
    }
}

fn verify(ir: &Ir, op: Op) -> Result {
    let access = Access::of(ir, op);
    let (buffer, moved) = (ir.type_of(access.memref), ir.type_of(moved_value(ir, op)));
    let element = if moves_vector(ir.op_name(op)) { ir.element_or_self(moved) } else { moved };
    ensure!(ir.element_type(buffer) == Some(element), "moves {}, which is not what {} holds", element, buffer);
    access.verify_rank(ir)?;
    access.indices.verify_count("map")
}

fn parse_prefetch<'a>(parser: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let place = Subscripted::parse(parser)?;
    parser.expect(",")?;
    spec.props.extend([("map", place.map), parse_prefetch_flag(parser, "isWrite")?]);
    [",", "locality", "<"].iter().try_for_each(|token| parser.expect(token))?;
    spec.props.push(("localityHint", parser.attr_of_type(Type::I32)?));
    [">", ","].iter().try_for_each(|token| parser.expect(token))?;
    spec.props.push(parse_prefetch_flag(parser, "isDataCache")?);
    parser.attr_dict(spec)?;
    let (ty, _) = parse_buffer_type(parser)?;
    place.resolve(parser, ty, spec)
}

fn print_prefetch(printer: &mut Printer, op: Op) {
    let (ir, access) = (printer.ir, Access::of(printer.ir, op));
    let word = |flag| prefetch_flag(ir, op, flag);
    access.print(printer.text(" "));
    printer.text(", ").text(word("isWrite")).text(", locality<").attr_without_type(prop(ir, op, "localityHint"));
    printer.text(">, ").text(word("isDataCache")).attr_dict(op, &["map", "localityHint", "isWrite", "isDataCache"]);
    printer.text(" : ").type_of(access.memref);
}

fn verify_prefetch(ir: &Ir, op: Op) -> Result {
    let access = Access::of(ir, op);
    access.verify_rank(ir)?;
    access.indices.verify_count("map")
}
