//! `affine.min` and `affine.max`.

use super::maps::{SIMPLIFY_MAP, formula_of, replace_map};
use crate::dialects::affine::algebra::{Extremum, Formula, coefficients};
use crate::dialects::affine::scope::Roles;
use crate::ir::{AffineMap, Dialect, Ir, Op};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    for name in ["affine.min", "affine.max"] {
        d.extend(name)
            .fold(
                "Evaluate the map",
                "The operands that these results depend on are constants.",
                "a result of the map that uses only constant operands",
                evaluate,
            )
            .pattern("Apply the only result", "There is nothing to choose from.", apply_only_result)
            .pattern(
                "Drop repeated results",
                "The minimum or maximum of a list is the same with or without repeats.",
                drop_repeats,
            )
            .pattern(
                "Merge with an inner choice",
                "`min(a, min(b, c))` is `min(a, b, c)`, and so it is for `max`.",
                merge,
            )
            .patterns(&[SIMPLIFY_MAP])
            .pattern(
                "Sort the results",
                "The order of the results does not matter, and a fixed one lets `cse` see that two such ops are equal.",
                sort_results,
            );
    }
}

fn evaluate(ir: &mut Ir, op: Op) -> Option<Fold> {
    let formula = formula_of(ir, op);
    let values: Vec<Option<i64>> = formula.results.iter().map(|&expr| formula.evaluate(ir, expr).ok()).collect();
    if let Some(values) = values.iter().copied().collect::<Option<Vec<_>>>() {
        let extremum = if ir.is(op, "affine.min") { Extremum::Min } else { Extremum::Max };
        return Some(ir.index_attr(extremum.of(values)?).into());
    }
    let known =
        values.iter().zip(&formula.results).map(|(value, &expr)| value.map_or(expr, |it| ir.affine_constant(it)));
    let map = AffineMap { results: known.collect(), ..formula.map() };
    (map.results != formula.results).then(|| {
        ir.set_prop(op, "map", ir.affine_map_attr(map));
        Fold::InPlace
    })
}

fn apply_only_result(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let formula = formula_of(rewriter, op);
    require!(formula.results.len() == 1, "its map has {} results", formula.results.len());
    // Unlike this op, `affine.apply` refuses a dimension in the place of a symbol.
    replace_map(rewriter, op, "affine.apply", &formula.with_dimensions_demoted(rewriter, &Roles::default()))
}

fn drop_repeats(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let old = formula_of(rewriter, op);
    let new = old.clone().without_repeats();
    require!(new != old, "its results are all different");
    replace_map(rewriter, op, &rewriter.shared_def(op).name, &new)
}

fn merge(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let def = rewriter.shared_def(op);
    let (old, name) = (formula_of(rewriter, op), &def.name[..]);
    let inner_op = |expr| rewriter.defined_by(old.operand(rewriter, expr)?, name);
    let mut new = old.clone();
    new.results.retain(|&expr| inner_op(expr).is_none());
    require!(new != old, "none of its results is just the value of another `{}`", name);
    for inner in old.results.iter().filter_map(|&expr| inner_op(expr)) {
        let candidates = new.absorb(rewriter, formula_of(rewriter, inner));
        new.results.extend(candidates);
    }
    replace_map(rewriter, op, name, &new)
}

fn sort_results(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let formula = formula_of(rewriter, op);
    let map = formula.map();
    let keyed = map.results.iter().map(|&expr| Some((coefficients(rewriter, &map, expr)?, expr)));
    let mut keyed: Vec<_> = keyed.collect::<Option<_>>().ok_or("one of its results is not linear")?;
    require!(!keyed.is_sorted_by(|a, b| a.0 <= b.0), "its results are in order");
    keyed.sort_by(|a, b| a.0.cmp(&b.0));
    let results = keyed.into_iter().map(|(_, expr)| expr).collect();
    replace_map(rewriter, op, &rewriter.shared_def(op).name, &Formula { results, ..formula })
}
