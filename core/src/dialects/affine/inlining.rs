//! What may be inlined into affine ops, and where they may be inlined: subscripts have to stay dimensions and symbols.

use super::algebra::Formula;
use super::scope::Roles;
use super::simplify::formula_of;
use crate::interfaces::InlinerInterface;
use crate::ir::{Dialect, Ir, Op, Trait, Value, ValueDef};
use crate::rewrite::{Attempt, Rewriter, require};

/// The record of an op with one map, whose operands have to be dimensions and symbols.
struct MapOfRoles;

/// The record of an op whose regions see the dimensions and symbols around it.
struct KeepsRoles;

pub(super) fn define(d: &mut Dialect) {
    d.inlinable_with(InlinerInterface { admits, may_move, process_inlined: demote_symbols });
    for name in ["affine.apply", "affine.load", "affine.store", "affine.vector_load", "affine.vector_store"] {
        d.extend(name).with(MapOfRoles);
    }
    for name in ["affine.for", "affine.if", "affine.parallel"] {
        d.extend(name).with(KeepsRoles);
    }
}

/// Inside an affine loop, all access to memory is to be affine.
fn admits(ir: &Ir, op: Op, call: Op) -> Attempt {
    if ir.record::<MapOfRoles>(op).is_none() {
        let is_harmless = ir.is_effect_free(op) && !ir.has_effects_of_regions(op);
        require!(is_harmless, "the call is in an affine op, where its {} would hinder analysis", op);
        return Ok(());
    }
    let actual = |value| match ir.value_def(value) {
        ValueDef::Argument(_, position) => ir.call_arguments(call).get(position as usize).copied(),
        ValueDef::Result(..) => ir.constant(value).map(|_| value),
    };
    require!(can_take(ir, op, actual), "the operands of its {} would not be affine at the call", op);
    Ok(())
}

fn may_move(ir: &Ir, _: Op, call: Op) -> Attempt {
    let host = ir.parent_op(call).unwrap_or(call);
    let has_symbols = ir.has_trait(host, Trait::AffineScope) || ir.record::<KeepsRoles>(host).is_some();
    require!(has_symbols, "its affine ops would lose their symbols inside {}", host);
    Ok(())
}

/// Whether an op with a [`MapOfRoles`] can be made valid with `actual` for each of its map's operands.
fn can_take(ir: &Ir, op: Op, actual: impl Fn(Value) -> Option<Value>) -> bool {
    let Formula { results, dims, symbols } = formula_of(ir, op);
    let [Some(dims), Some(symbols)] =
        [dims, symbols].map(|list| list.into_iter().map(&actual).collect::<Option<Vec<_>>>())
    else {
        return false;
    };
    let (given, roles) = (Formula { results, dims, symbols }, Roles::default());
    let fitted = given.clone().with_dimensions_demoted(ir, &roles);
    fitted.dims.iter().all(|&dim| roles.is_dimension(ir, dim))
        && fitted.symbols.iter().all(|&symbol| roles.is_symbol(ir, symbol))
        && (fitted == given || fitted.results.iter().all(|&expr| ir.affine_is_pure(expr)))
}

/// Makes a dimension of each symbol of such an op that now varies with a loop.
fn demote_symbols(rewriter: &mut Rewriter, op: Op) {
    if rewriter.record::<MapOfRoles>(op).is_none() {
        return;
    }
    let given = formula_of(rewriter, op);
    let fitted = given.clone().with_dimensions_demoted(rewriter, &Roles::default());
    if fitted != given {
        let others = rewriter.def(op).operands.len() - 1;
        rewriter.set_operands(op, &[&rewriter.operands(op)[..others], &fitted.operands()].concat());
        rewriter.set_prop(op, "map", rewriter.affine_map_attr(fitted.map()));
    }
}
