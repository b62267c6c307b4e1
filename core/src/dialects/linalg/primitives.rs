//! `map`, `reduce`, `transpose` and `broadcast`, whose maps and results follow from their operands.

use super::bodies::Computes;
use super::implied::new_body;
use super::structured::{Indexing, LoopKind, LoopsAndMaps, element_of, loops_reducing, sizes_of};
use super::{name_body_argument, structured_shape, syntax};
use crate::dialects::constraints::ANY_TENSOR;
use crate::dialects::tensor::verify_dimension_list;
use crate::ir::{
    AffineMap, Attr, AttrConstraint, Block, Dialect, Ir, NamedAttr, Op, OpDef, OpSpec, Region, Result, Type, list,
    type_constraint,
};
use crate::ir::{Trait, TypeConstraint, Value, dialect_of, ensure, error};
use crate::syntax::{Parser, Printer, RegionStyle, TokenKind};

const CONTAINER: TypeConstraint =
    type_constraint!("a ranked tensor or memref", AnyOf(list![RankedTensor, RankedMemRef]));

pub(super) fn define(d: &mut Dialect) {
    let def = d.op("linalg.map", "Computes each element of the output from the same element of each input.");
    def.operands("inputs", CONTAINER).operand("outputs", CONTAINER);
    primitive(def, Indexing(map_indexing), verify_map).name_values(|ir, op, value| name(ir, op, value, "mapped"));

    let def = d.op("linalg.reduce", "Combines the elements along some dimensions into the output.");
    def.operands("inputs", CONTAINER)
        .operands("outputs", CONTAINER)
        .prop("dimensions", AttrConstraint::Ints(Type::I64));
    def.traits(&[Trait::SameVariadicOperandSize]);
    primitive(def, Indexing(reduce_indexing), verify_reduce).name_values(|ir, op, it| name(ir, op, it, "reduced"));

    let def = d.op("linalg.transpose", "Copies with the dimensions in another order.");
    def.operand("inputs", CONTAINER).operand("outputs", CONTAINER).prop("permutation", AttrConstraint::Ints(Type::I64));
    primitive(def, Indexing(transpose_indexing), verify_transpose).with(Computes::Fill).result_name("transposed");

    let def = d.op("linalg.broadcast", "Copies, repeating the input along new dimensions.");
    def.operand("inputs", CONTAINER).operand("outputs", CONTAINER).prop("dimensions", AttrConstraint::Ints(Type::I64));
    primitive(def, Indexing(broadcast_indexing), verify_broadcast).with(Computes::Fill).result_name("broadcasted");
}

fn primitive(def: &mut OpDef, indexing: Indexing, verify: fn(&Ir, Op) -> Result) -> &mut OpDef {
    structured_shape(def.results("results", ANY_TENSOR).verify(verify), indexing).syntax(parse, print)
}

fn name(ir: &Ir, op: Op, value: Value, result: &str) -> Option<String> {
    name_body_argument(ir, op, value, "init")
        .or_else(|| (ir.results(op).first() == Some(&value)).then(|| result.into()))
}

fn parse<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    let has_implied_body = p.def().record::<Computes>().is_some();
    let payload = if !has_implied_body && p.eat("{") { Some(parse_payload(p)?) } else { None };
    p.attr_dict(spec)?;
    syntax::parse_ins_outs(p, spec)?;
    let outputs = p.ir.types_of(&spec.operands[spec.group_sizes[0] as usize..]);
    spec.results.extend(outputs.into_iter().filter(|&ty| p.ir.is_tensor(ty)));
    if let Some(list) = p.def().props.first() {
        p.expect(&list.name)?;
        p.expect("=")?;
        spec.props.push((&list.name, p.stripped_attr(&list.constraint)?));
    }
    p.attr_dict(spec)?;
    let body = match payload {
        _ if has_implied_body => return syntax::imply_body(p, spec),
        Some(payload) => payload_body(p, spec, payload)?,
        None => p.delimited("(", ")", Parser::argument).and_then(|args| p.region_as_written(&args, false))?,
    };
    spec.regions.push(body);
    Ok(())
}

/// `arith.addf {attrs} }`: the one op of a body in short form.
fn parse_payload(p: &mut Parser) -> Result<(String, Attr)> {
    let name = p.expect_kind(TokenKind::Word, "the name of an op")?.text.to_owned();
    let attrs = if p.at("{") { p.dictionary()? } else { Attr::EMPTY_DICT };
    p.expect("}").map(|()| (name, attrs))
}

fn payload_body(p: &mut Parser, spec: &OpSpec, (name, mut attrs): (String, Attr)) -> Result<Region> {
    let (loc, ir) = (p.op_loc(), &mut *p.ir);
    let output = *spec.operands.last().ok_or_else(|| error!("`{}` needs an output", spec.name))?;
    let registry = ir.registry().clone();
    let def = registry.op_or_unknown(&name);
    let is_foreign = registry.dialect(dialect_of(&name)).is_none();
    ensure!(def.is_registered() || is_foreign && name.contains('.'), "there is no op `{}`", name.as_str());
    let (region, args) = new_body(ir, &spec.operands, loc);
    let mut payload = OpSpec::new(&name).operands(&payload_operands(spec.name, args)).result(element_of(ir, output));
    for prop in &def.props {
        payload = payload.prop(&prop.name, ir.lookup(attrs, &prop.name));
        attrs = ir.with_entry(attrs, &prop.name, None);
    }
    let payload = ir.create_op(&payload.attrs(attrs), loc);
    let yielded = ir.create_op(&OpSpec::new("linalg.yield").operand(ir.result(payload)), loc);
    let block = ir.entry_block(region).expect("just made");
    [payload, yielded].into_iter().for_each(|op| ir.place_op(op, block, None));
    Ok(region)
}

/// A reduction's payload takes the running value first, and a map's does not take the output at all.
fn payload_operands(holder: &str, mut args: Vec<Value>) -> Vec<Value> {
    let output = args.pop().filter(|_| holder == "linalg.reduce");
    output.into_iter().chain(args).collect()
}

/// The op that stands for the whole body, if the short form can say it.
fn payload(ir: &Ir, op: Op, body: Block) -> Option<Op> {
    let (payload, last) = (ir.first_op(body)?, ir.last_op(body)?);
    let is_alone = ir.next_op(payload) == Some(last) && !ir.has_regions(payload);
    let is_yielded = ir.results(payload).len() == 1 && ir.operands(last) == ir.results(payload);
    let operands = payload_operands(ir.op_name(op), ir.args(body).to_vec());
    (is_alone && is_yielded && !operands.is_empty() && ir.operands(payload) == operands).then_some(payload)
}

fn print(p: &mut Printer, op: Op) {
    let ir = p.ir;
    let written_body = ir.body(op).filter(|_| ir.record::<Computes>(op).is_none());
    let payload = written_body.and_then(|body| payload(ir, op, body));
    if let Some(payload) = payload {
        let is_no_fastmath = |it: &NamedAttr| ir.text(it.name) == "fastmath" && ir.as_enum(it.value) == Some(0);
        let attrs: Vec<NamedAttr> = ir.all_attrs(payload).into_iter().filter(|it| !is_no_fastmath(it)).collect();
        p.text(" { ").text(ir.op_name(payload)).optional_dictionary(&attrs).text(" }");
    }
    syntax::print_ins_outs(p, op);
    let list = ir.def(op).props.first();
    if let Some((list, value)) = list.and_then(|list| Some((list, ir.prop(op, &list.name)?))) {
        p.text(" ").text(&list.name).text(" = ").stripped_attr(&list.constraint, value).text(" ");
    }
    p.attr_dict(op, list.map(|list| &list.name[..]).as_slice());
    if let Some(body) = written_body.filter(|_| payload.is_none()) {
        p.indented(|p| {
            p.newline().text("(").list(ir.args(body), |p, &arg| p.argument(arg, Attr::EMPTY_DICT)).text(") ");
            p.region(ir.regions(op)[0], RegionStyle::BODY);
        });
    }
}

fn shape<'a>(ir: &'a Ir, op: Op, group: &str) -> &'a [i64] {
    sizes_of(ir, ir.get(op, group))
}

/// The map that has every loop but those in the op's `dimensions`.
fn without_dimensions(ir: &Ir, op: Op, rank: usize) -> AffineMap {
    let dropped = ir.ints_prop(op, "dimensions");
    AffineMap::projection(ir, rank as u32, (0..rank as u32).filter(|&position| !dropped.contains(&position.into())))
}

fn map_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let rank = shape(ir, op, "outputs").len();
    (vec![LoopKind::Parallel; rank], vec![AffineMap::identity(ir, rank as u32); ir.operands(op).len()])
}

fn reduce_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let (rank, count) = (shape(ir, op, "inputs").len(), ir.group(op, "inputs").len());
    let maps = [vec![AffineMap::identity(ir, rank as u32); count], vec![without_dimensions(ir, op, rank); count]];
    (loops_reducing(rank, |position| ir.ints_prop(op, "dimensions").contains(&(position as i64))), maps.concat())
}

fn transpose_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let permutation = ir.ints_prop(op, "permutation");
    let rank = permutation.len() as u32;
    let mut inverse: Vec<u32> = (0..rank).collect();
    inverse.sort_by_key(|&position| permutation[position as usize]);
    let maps = vec![AffineMap::projection(ir, rank, inverse), AffineMap::identity(ir, rank)];
    (vec![LoopKind::Parallel; rank as usize], maps)
}

fn broadcast_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let rank = shape(ir, op, "outputs").len();
    (vec![LoopKind::Parallel; rank], vec![without_dimensions(ir, op, rank), AffineMap::identity(ir, rank as u32)])
}

fn verify_same_shapes(ir: &Ir, values: &[Value]) -> Result {
    for pair in values.windows(2) {
        let (left, right) = (ir.type_of(pair[0]), ir.type_of(pair[1]));
        ensure!(ir.shape(left) == ir.shape(right), "needs operands of one shape, but has {} and {}", left, right);
    }
    Ok(())
}

/// The group `smaller` must have the shape of `larger`, less the op's `dimensions`.
fn verify_dropped_dimensions(ir: &Ir, op: Op, larger: &str, smaller: &str) -> Result {
    let (dropped, sizes) = (ir.ints_prop(op, "dimensions"), shape(ir, op, larger));
    verify_dimension_list("dimensions", dropped, sizes.len())?;
    let kept = sizes.iter().zip(0..).filter(|(_, position)| !dropped.contains(position)).map(|(size, _)| size);
    let (whole, part) = (ir.get_type(op, larger), ir.get_type(op, smaller));
    ensure!(kept.eq(shape(ir, op, smaller)), "needs {} to have the shape of {} without `dimensions`", part, whole);
    Ok(())
}

fn verify_map(ir: &Ir, op: Op) -> Result {
    verify_same_shapes(ir, ir.operands(op))
}

fn verify_reduce(ir: &Ir, op: Op) -> Result {
    ensure!(!ir.operands(op).is_empty(), "needs an input and an output");
    verify_same_shapes(ir, ir.group(op, "inputs"))?;
    verify_same_shapes(ir, ir.group(op, "outputs"))?;
    ensure!(ir.ints_prop(op, "dimensions").is_sorted(), "needs its `dimensions` in increasing order");
    verify_dropped_dimensions(ir, op, "inputs", "outputs")
}

fn verify_transpose(ir: &Ir, op: Op) -> Result {
    let (permutation, sizes) = (ir.ints_prop(op, "permutation"), shape(ir, op, "inputs"));
    verify_dimension_list("permutation", permutation, sizes.len())?;
    ensure!(permutation.len() == sizes.len(), "needs all {} dimensions in its `permutation`", sizes.len());
    let permuted = permutation.iter().map(|&position| &sizes[position as usize]);
    let (input, output) = (ir.get_type(op, "inputs"), ir.get_type(op, "outputs"));
    ensure!(permuted.eq(shape(ir, op, "outputs")), "needs {} to have the permuted shape of {}", output, input);
    Ok(())
}

fn verify_broadcast(ir: &Ir, op: Op) -> Result {
    verify_dropped_dimensions(ir, op, "outputs", "inputs")
}
