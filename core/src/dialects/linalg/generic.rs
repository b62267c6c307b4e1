//! `linalg.generic`, which spells out its maps, its loops and its body.

use super::structured::{Indexing, LoopKind, LoopsAndMaps, listed_maps};
use super::{ITERATOR_TYPE, MAPS, maps_attr, name_body_argument, structured_op, syntax};
use crate::ir::{AffineMap, Region, Value, ensure, error, suggest};
use crate::ir::{
    Attr, AttrConstraint, Dialect, Ir, NamedAttr, Op, OpSpec, Result, SEGMENT_SIZES, Shared, attr_constraint, list,
};
use crate::syntax::{Parser, Printer, RegionStyle};

pub const GENERIC: &str = "linalg.generic";

/// The properties that lead the op's text, in a dictionary of their own.
const LEADING: [&str; 4] = ["doc", "indexing_maps", "iterator_types", "library_call"];

const ITERATOR_TYPES: AttrConstraint =
    attr_constraint!("a list of `parallel` and `reduction`", ArrayOf(list![Enum(Shared::Static(&ITERATOR_TYPE))]));

pub(super) fn define(d: &mut Dialect) {
    let summary = "Runs its body at each point of a loop nest, on the elements that its maps pick.";
    structured_op(d, GENERIC, summary, Indexing(indexing), |_, _| Ok(()))
        .prop("indexing_maps", MAPS)
        .prop("iterator_types", ITERATOR_TYPES)
        .optional_prop("doc", AttrConstraint::String)
        .optional_prop("library_call", AttrConstraint::String)
        .syntax(parse, print)
        .name_values(|ir, op, value| name_body_argument(ir, op, value, "out"));
}

/// `body` takes an element of each of the inputs and the outputs.
pub fn generic(
    ir: &Ir,
    [inputs, outputs]: [&[Value]; 2],
    maps: Vec<AffineMap>,
    loops: &[LoopKind],
    body: Region,
) -> OpSpec<'static> {
    let iterator = |&kind: &LoopKind| ir.enum_attr(&ITERATOR_TYPE, (kind == LoopKind::Reduction).into());
    let mut results = ir.types_of(outputs);
    results.retain(|&ty| ir.is_tensor(ty));
    OpSpec::new(GENERIC)
        .operands(inputs)
        .operands(outputs)
        .results(&results)
        .prop("indexing_maps", maps_attr(ir, maps))
        .prop("iterator_types", ir.array_attr(loops.iter().map(iterator).collect()))
        .region(body)
}

fn indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let kind = |keyword| if keyword == "parallel" { LoopKind::Parallel } else { LoopKind::Reduction };
    (iterator_keywords(ir, op).map(kind).collect(), listed_maps(ir, op).unwrap_or_default())
}

fn iterator_keywords(ir: &Ir, op: Op) -> impl Iterator<Item = &'static str> {
    let iterators = ir.prop(op, "iterator_types").and_then(|list| ir.as_array(list)).unwrap_or_default();
    iterators.iter().filter_map(|&iterator| ITERATOR_TYPE.keyword(ir.as_enum(iterator)?))
}

fn parse<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let first = p.here();
    let leading = p.attr()?;
    adopt_leading(p.ir, leading, spec).map_err(|error| error.at(p.since(first)))?;
    syntax::parse_ins_outs(p, spec)?;
    if p.eat("attrs") {
        p.expect("=")?;
        p.attr_dict(spec)?;
    }
    spec.regions.push(p.region_as_written(&[], false)?);
    spec.results.extend(p.arrow_types()?);
    Ok(())
}

fn adopt_leading(ir: &Ir, leading: Attr, spec: &mut OpSpec) -> Result {
    let iterators = ir.lookup(leading, "iterator_types").and_then(|list| ir.as_array(list));
    ensure!(iterators.is_some(), "expected a dictionary with `indexing_maps` and a list of `iterator_types`");
    let iterators = iterators.into_iter().flatten().map(|&it| iterator_from_text(ir, it)).collect::<Result<_>>()?;
    let (iterators, mut rest) = (ir.array_attr(iterators), Vec::new());
    for &entry in ir.entries(leading) {
        match LEADING.into_iter().find(|&name| name == ir.text(entry.name)) {
            Some(name @ "iterator_types") => spec.props.push((name, iterators)),
            Some(name) => spec.props.push((name, entry.value)),
            None => rest.extend((ir.text(entry.name) != SEGMENT_SIZES).then_some(entry)),
        }
    }
    spec.attrs = Some(ir.dict_attr(rest));
    Ok(())
}

/// The custom form writes an iterator type as a string.
fn iterator_from_text(ir: &Ir, iterator: Attr) -> Result<Attr> {
    let text = ir.as_str(iterator).unwrap_or_default();
    let unknown = || {
        error!("an iterator type is `\"parallel\"` or `\"reduction\"`, not {}", iterator)
            .help(suggest(text, ITERATOR_TYPE.cases().map(|case| case.0)))
    };
    ITERATOR_TYPE.value(text).map(|value| ir.enum_attr(&ITERATOR_TYPE, value)).ok_or_else(unknown)
}

fn print(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let iterators = ir.array_attr(iterator_keywords(ir, op).map(|keyword| ir.string_attr(keyword)).collect());
    let entry = |name| {
        let value = if name == "iterator_types" { iterators } else { ir.prop(op, name)? };
        Some(NamedAttr { name: ir.name(name), value })
    };
    p.optional_dictionary(&LEADING.into_iter().filter_map(entry).collect::<Vec<_>>());
    syntax::print_ins_outs(p, op);
    if ir.attrs(op) != Attr::EMPTY_DICT {
        p.text(" attrs = ").attr_dict(op, &LEADING);
    }
    p.text(" ").region(ir.regions(op)[0], RegionStyle::FULL).arrow_types(&ir.types_of(ir.results(op)));
}
