//! The maps of `affine.apply` and of accesses.

use crate::dialects::affine::algebra::{Formula, NoValue};
use crate::dialects::affine::{Access, Applied};
use crate::dialects::{memref, ub};
use crate::ir::{Dialect, Ir, Op, OpSpec};
use crate::rewrite::{Attempt, Fold, Pattern, Rewriter};

pub(super) const SIMPLIFY_MAP: Pattern = Pattern::new(
    "Simplify the map",
    "Constant operands and the `affine.apply` ops that feed the map are composed into it, and like terms are combined.",
    simplify_map,
);

pub(super) fn define(d: &mut Dialect) {
    for name in ["apply", "load", "store", "vector_load", "vector_store", "prefetch"] {
        d.extend(&format!("affine.{name}")).patterns(&[SIMPLIFY_MAP]);
    }
    for name in ["load", "store", "prefetch", "dma_start", "dma_wait"] {
        d.extend(&format!("affine.{name}")).folds(&[memref::SKIP_CASTS]);
    }
    d.extend("affine.apply")
        .fold(
            "Use the operand itself",
            "The map's result is that operand, unchanged.",
            "a map whose result is one of its inputs",
            |ir, op| {
                let formula = formula_of(ir, op);
                formula.operand(ir, formula.results[0]).map(Fold::from)
            },
        )
        .fold(
            "Evaluate the map",
            "The operands that it depends on are constants.",
            "constants for the operands that the map uses",
            evaluate,
        );
    d.extend("affine.load").fold(
        "Read a constant",
        "The buffer is a constant global.",
        "a constant global, and constant indices unless all its elements are equal",
        read_constant,
    );
}

/// The map of an op that has just one.
pub fn formula_of(ir: &Ir, op: Op) -> Formula {
    if ir.def(op).operands.len() == 1 { Applied::of(ir, op) } else { Access::of(ir, op).indices }.into()
}

/// Replaces `op` with an op called `name` that differs only in its map.
pub(super) fn replace_map(rewriter: &mut Rewriter, op: Op, name: &str, formula: &Formula) -> Attempt {
    let def = rewriter.shared_def(op);
    let operands = [&rewriter.operands(op)[..def.operands.len() - 1], &formula.operands()].concat();
    let mut spec = OpSpec::new(name).operands(&operands).results(&rewriter.types_of(rewriter.results(op)));
    for prop in def.props.iter().filter(|prop| prop.name != "map") {
        spec = spec.prop(&prop.name, rewriter.prop(op, &prop.name));
    }
    rewriter.replace_with(op, spec.prop("map", rewriter.affine_map_attr(formula.map())));
    Ok(())
}

fn simplify_map(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ir: &Ir = rewriter;
    let new = formula_of(ir, op).improved(|old| old.composed(ir).tidied(ir).with_known_quotients(ir));
    let new = new.ok_or("its map is as simple as it gets")?;
    replace_map(rewriter, op, &rewriter.shared_def(op).name, &new)
}

fn evaluate(ir: &mut Ir, op: Op) -> Option<Fold> {
    let formula = formula_of(ir, op);
    match formula.evaluate(ir, formula.results[0]) {
        Ok(value) => Some(ir.index_attr(value).into()),
        Err(NoValue::Undefined) => Some(ub::poison_attr(ir).into()),
        Err(NoValue::Unknown) => None,
    }
}

fn read_constant(ir: &mut Ir, op: Op) -> Option<Fold> {
    let Access { memref, indices } = Access::of(ir, op);
    let contents = ir.as_dense(memref::constant_contents(ir, memref)?)?;
    let position = || {
        indices.map.results.iter().zip(ir.shape(contents.ty)?).try_fold(0, |position, (&index, &size)| {
            ir.as_affine_constant(index).filter(|index| (0..size).contains(index)).map(|index| position * size + index)
        })
    };
    contents.splat(ir).or_else(|| Some(contents.element(ir, position()? as usize))).map(Fold::from)
}
