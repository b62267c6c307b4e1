//! Keeps a map valid when its op moves from the top of a function into an affine loop.

use super::algebra::Formula;
use super::scope::Roles;
use super::simplify::formula_of;
use crate::ir::{Ir, Op, Value};
use crate::rewrite::Rewriter;

/// Whether `op` has one map, whose operands have to be dimensions and symbols.
pub fn has_map_of_roles(ir: &Ir, op: Op) -> bool {
    let name = ir.op_name(op).strip_prefix("affine.");
    matches!(name, Some("apply" | "load" | "store" | "vector_load" | "vector_store"))
}

/// Whether such an op can be made valid with `actual` for each of its map's operands.
pub fn can_take(ir: &Ir, op: Op, actual: impl Fn(Value) -> Option<Value>) -> bool {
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
pub fn demote_symbols(rewriter: &mut Rewriter, op: Op) {
    let given = formula_of(rewriter, op);
    let fitted = given.clone().with_dimensions_demoted(rewriter, &Roles::default());
    if fitted != given {
        let others = rewriter.def(op).operands.len() - 1;
        rewriter.set_operands(op, &[&rewriter.operands(op)[..others], &fitted.operands()].concat());
        rewriter.set_prop(op, "map", rewriter.affine_map_attr(fitted.map()));
    }
}
