//! The named ops that earlier releases had, as the ops that have taken their place.

use super::bodies::Computes;
use super::structured::{element_of, sizes_of};
use super::{ELEMENTWISE_KIND, ITERATOR_TYPE, TYPE_FN, implied, maps_attr, syntax};
use crate::ir::{AffineMap, Attr, AttrKind, Ir, Loc, OpSpec, Region, Result, Value, ensure, error};
use crate::syntax::{FormerOp, FormerOps, Parser};

pub(super) const FORMER_OPS: FormerOps = FormerOps { parse: Some(parse), upgrade };

/// Each former product, and the loops that index its operands.
const PRODUCTS: [(&str, [&[u32]; 3]); 5] = [
    ("linalg.matmul_unsigned", [&[0, 2], &[2, 1], &[0, 1]]),
    ("linalg.matmul_transpose_a", [&[2, 0], &[2, 1], &[0, 1]]),
    ("linalg.matmul_transpose_b", [&[0, 2], &[1, 2], &[0, 1]]),
    ("linalg.batch_matmul_transpose_a", [&[0, 3, 1], &[0, 3, 2], &[0, 1, 2]]),
    ("linalg.batch_matmul_transpose_b", [&[0, 1, 3], &[0, 2, 3], &[0, 1, 2]]),
];

fn parse<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    p.attr_dict(spec)?;
    syntax::parse_ins_outs(p, spec)?;
    p.attr_dict(spec)?;
    spec.results.extend(p.arrow_types()?);
    ensure!(spec.group_sizes[1] == 1, "this op needs one output");
    Ok(())
}

fn upgrade<'a>(p: &mut Parser<'a>, former: &FormerOp, spec: &mut OpSpec<'a>) -> Result<bool> {
    let (loc, ir) = (p.op_loc(), &mut *p.ir);
    let count = if former.op == "linalg.elemwise_unary" { 2 } else { 3 };
    ensure!(spec.operands.len() == count, "`{}` needs {} operands, but has {}", former.op, count, spec.operands.len());
    spec.take_attr(ir, "linalg.memoized_indexing_maps");
    spec.props.retain(|prop| prop.0 != "indexing_maps");
    let Some((_, indices)) = PRODUCTS.iter().find(|product| product.0 == former.op) else {
        return upgrade_elementwise(ir, spec, loc).map(|()| true);
    };
    let loops = indices[0].len() as u32 + 1;
    let maps = indices.iter().map(|positions| AffineMap::projection(ir, loops, positions.iter().copied()));
    spec.props.push(("indexing_maps", maps_attr(ir, maps.collect())));
    if former.op.ends_with("_unsigned") && spec.get_prop("cast").is_none() {
        spec.props.extend(TYPE_FN.value("cast_unsigned").map(|value| ("cast", ir.enum_attr(&TYPE_FN, value))));
    }
    if spec.regions.is_empty() {
        let body = implied::build(ir, Computes::MultiplyAdd, spec, loc)?;
        spec.regions.push(body);
    }
    Ok(true)
}

/// `linalg.elementwise` converts no element, so an op whose inputs have other elements becomes a `linalg.generic`.
fn upgrade_elementwise(ir: &mut Ir, spec: &mut OpSpec, loc: Loc) -> Result {
    let (function, cast) = (spec.take_attr(ir, "fun"), spec.take_attr(ir, "cast"));
    let (inputs, output) = (spec.operands.len() - 1, spec.operands[spec.operands.len() - 1]);
    let keyword = match function.map(|function| ir.attr_kind(function)) {
        None => Some(if inputs == 1 { "exp" } else { "add" }),
        Some(AttrKind::Enum(functions, function)) => functions.keyword(*function),
        Some(_) => None,
    };
    let kind = keyword.and_then(|it| ELEMENTWISE_KIND.value(it)).map(|kind| ir.enum_attr(&ELEMENTWISE_KIND, kind));
    let computes =
        Computes::of(ir, ir.registry().op_or_unknown(spec.name), kind).filter(|it| it.input_count() == inputs);
    let computes =
        computes.ok_or_else(|| error!("`fun` must name a function of as many elements as there are inputs"))?;

    let rank = sizes_of(ir, output).len() as u32;
    let map =
        |&operand: &Value| AffineMap::projection(ir, rank, 0..if sizes_of(ir, operand).is_empty() { 0 } else { rank });
    spec.props.push(("indexing_maps", maps_attr(ir, spec.operands.iter().map(map).collect())));
    spec.props.retain(|prop| prop.0 != "kind");
    if spec.operands.iter().all(|&operand| element_of(ir, operand) == element_of(ir, output)) {
        spec.props.extend(kind.map(|kind| ("kind", kind)));
    } else {
        spec.name = "linalg.generic";
        let parallel = ir.enum_attr(&ITERATOR_TYPE, 0);
        spec.props.push(("iterator_types", ir.array_attr(vec![parallel; rank as usize])));
    }
    if spec.regions.is_empty() {
        let body = converting_body(ir, computes, &spec.operands, cast, loc)?;
        spec.regions.push(body);
    }
    Ok(())
}

/// A body that converts each input to the output's elements, as a copy would, and then computes.
fn converting_body(
    ir: &mut Ir,
    computes: Computes,
    operands: &[Value],
    cast: Option<Attr>,
    loc: Loc,
) -> Result<Region> {
    let (region, mut args) = implied::new_body(ir, operands, loc);
    let (block, last) = (ir.entry_block(region).expect("a new body has a block"), args.len() - 1);
    let mut maker = implied::Builder { ir, block, loc };
    for position in 0..last {
        Computes::Copy.spell_out(&mut maker, &[args[position], args[last]], cast)?;
        let yielded = maker.ir.last_op(block).expect("a body ends with a yield");
        args[position] = maker.ir.operand(yielded, 0);
        maker.ir.erase_op(yielded);
    }
    computes.spell_out(&mut maker, &args, cast).map(|()| region)
}
