//! The folds and canonicalization patterns of `affine`.

mod control;
mod delinearize;
mod extremum;
mod linearize;
mod maps;

pub use control::without_outer_loops;
pub use maps::formula_of;

use crate::dialects::arith;
use crate::ir::Dialect;
use crate::rewrite::ConstantMaker;

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(arith::materialize));
    control::define(d);
    delinearize::define(d);
    extremum::define(d);
    linearize::define(d);
    maps::define(d);
}
