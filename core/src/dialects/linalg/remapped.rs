//! Named ops that take `indexing_maps`: the matrix products, `contract` and `elementwise`.

use super::bodies::Computes;
use super::einsum::Einsum;
use super::structured::{Indexing, LoopKind, LoopsAndMaps, listed_maps, loops_reducing, sizes_of};
use super::{CAST, ELEMENTWISE_KIND, MAPS, maps_attr, structured_op, syntax, verify};
use crate::ir::{AffineMap, AttrConstraint, Dialect, Ir, Op, OpDef, OpSpec, Result, Value, bail, counted, ensure};
use crate::syntax::{Parser, Printer};

/// Name, usual indexing, summary.
const PRODUCTS: &[(&str, &str, &str)] = &[
    ("linalg.matmul", "mnk: mk kn mn", "Adds a product of matrices to the output."),
    ("linalg.batch_matmul", "bmnk: bmk bkn bmn", "Adds the product of each pair of matrices to its own output."),
    ("linalg.batch_reduce_matmul", "bmnk: bmk bkn mn", "Adds the products of all pairs of matrices to one output."),
];

pub(super) fn define(d: &mut Dialect) {
    for &(name, einsum, summary) in PRODUCTS {
        let def = structured_op(d, name, summary, Indexing(product_indexing), verify_product);
        contraction(def).with(Einsum(einsum)).optional_prop("indexing_maps", MAPS);
    }
    let summary = "Adds products of elements to the output, summing over the loops that the output lacks.";
    let def = structured_op(d, "linalg.contract", summary, Indexing(contract_indexing), verify_contract);
    contraction(def).prop("indexing_maps", MAPS);

    let summary = "Applies the function that `kind` names to each element.";
    structured_op(d, "linalg.elementwise", summary, Indexing(elementwise_indexing), verify::operand_counts)
        .prop("kind", AttrConstraint::of_enum(&ELEMENTWISE_KIND))
        .optional_prop("indexing_maps", MAPS)
        .syntax(parse, print);
}

fn contraction(def: &mut OpDef) -> &mut OpDef {
    def.optional_prop("cast", CAST)
        .with(Computes::MultiplyAdd)
        .verify(super::contraction::verify_body)
        .syntax(parse, print)
}

/// The maps that go without saying. `linalg.contract` has none.
fn usual_maps(ir: &Ir, def: &OpDef, operands: &[Value]) -> Option<Vec<AffineMap>> {
    if def.name != "linalg.elementwise" {
        return Some(def.record::<Einsum>()?.maps(ir, &[], &[]));
    }
    let rank = sizes_of(ir, *operands.last()?).len();
    Some(vec![AffineMap::identity(ir, rank as u32); operands.len()])
}

fn maps(ir: &Ir, op: Op) -> Vec<AffineMap> {
    listed_maps(ir, op).or_else(|| usual_maps(ir, ir.def(op), ir.operands(op))).unwrap_or_default()
}

fn parse<'a>(p: &mut Parser<'a>, spec: &mut OpSpec<'a>) -> Result {
    for name in ["kind", "indexing_maps"] {
        if p.def().prop_def(name).is_some() && p.eat(name) {
            p.expect("=")?;
            spec.props.push((name, p.attr()?));
        }
    }
    syntax::parse_named(p, spec)?;
    if spec.get_prop("indexing_maps").is_none() {
        let usual = usual_maps(p.ir, p.def(), &spec.operands);
        spec.props.extend(usual.map(|maps| ("indexing_maps", maps_attr(p.ir, maps))));
    }
    Ok(())
}

fn print(p: &mut Printer, op: Op) {
    let ir = p.ir;
    if let Some(kind) = ir.prop(op, "kind") {
        p.text(" kind=").attr(kind);
    }
    let maps = maps(ir, op);
    if usual_maps(ir, ir.def(op), ir.operands(op)).as_ref() != Some(&maps) {
        p.text(" indexing_maps = ").attr(maps_attr(ir, maps));
    }
    syntax::print_named(p, op, &["kind", "indexing_maps"]);
}

fn product_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    (ir.record::<Einsum>(op).map(|einsum| einsum.loops()).unwrap_or_default(), maps(ir, op))
}

fn contract_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    let maps = maps(ir, op);
    let lacks = |map: &AffineMap, position| !map.results.contains(&ir.affine_dim(position as u32));
    let loops = maps.last().map(|output| loops_reducing(output.dims as usize, |position| lacks(output, position)));
    (loops.unwrap_or_default(), maps)
}

fn elementwise_indexing(ir: &Ir, op: Op) -> LoopsAndMaps {
    (vec![LoopKind::Parallel; sizes_of(ir, ir.get(op, "outputs")).len()], maps(ir, op))
}

/// The loops that index each of a contraction's three operands.
fn projections(ir: &Ir, op: Op) -> Result<Vec<Vec<u32>>> {
    verify::operand_counts(ir, op)?;
    let maps = maps(ir, op);
    ensure!(maps.len() == 3, "has {} for 3 operands", counted(maps.len(), "indexing map"));
    let project = |map: AffineMap| match map.as_projection(ir) {
        Some(loops) => Ok(loops),
        None => bail!("needs maps whose results are different loops, but has {}", ir.affine_map_attr(map)),
    };
    maps.into_iter().map(project).collect()
}

/// An input's map may transpose the usual one, or drop loops from it to broadcast.
fn verify_product(ir: &Ir, op: Op) -> Result {
    let usual_maps = usual_maps(ir, ir.def(op), &[]).unwrap_or_default();
    for (position, (given, usual)) in projections(ir, op)?.into_iter().zip(usual_maps).enumerate() {
        let (operand, summed) = (ir.operand(op, position), usual.dims - 1);
        let allowed = usual.as_projection(ir).unwrap_or_default();
        let usual = ir.affine_map_attr(usual);
        if position == 2 {
            let is_free = ir.is(op, "linalg.matmul");
            ensure!(is_free || given == allowed, "must index its output with {}", usual);
            continue;
        }
        let is_subset = given.iter().all(|it| allowed.contains(it));
        ensure!(is_subset, "may index {} only with the loops that {} has", operand, usual);
        let keeps_sum = given.len() == allowed.len() || given.contains(&summed) && in_order_of(&given, &allowed);
        ensure!(keeps_sum, "can broadcast {} only by dropping loops other than `d{}` from {}", operand, summed, usual);
    }
    Ok(())
}

fn in_order_of(part: &[u32], whole: &[u32]) -> bool {
    whole.iter().filter(|it| part.contains(it)).eq(part)
}

fn verify_contract(ir: &Ir, op: Op) -> Result {
    let (indices, (loops, _)) = (projections(ir, op)?, contract_indexing(ir, op));
    ensure!(loops.contains(&LoopKind::Reduction), "needs a loop to sum over: one that the output lacks");
    for position in (0..loops.len()).filter(|&position| loops[position] == LoopKind::Reduction) {
        let in_both = indices[..2].iter().all(|input| input.contains(&(position as u32)));
        ensure!(in_both, "has a loop `d{}` that is neither in the output nor in both inputs", position);
    }
    Ok(())
}
