//! The `arith` dialect: arithmetic on integers and floats, and on vectors and tensors of them.

mod bufferize;
mod build;
mod casts;
mod compare;
mod constant;
pub(super) mod family;
mod flags;
mod float;
mod insert;
mod integer;
mod ranges;
mod semantics;
pub(super) mod simplify;

pub use build::*;
pub(super) use casts::{keeps_shape, narrows, widens};
pub use compare::*;
pub use constant::*;
pub use flags::*;

use crate::ir::Dialect;
use crate::rewrite::ConstantMaker;

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(materialize));
    d.enums.extend([&FAST_MATH, &OVERFLOW].map(Into::into));
    constant::define(d);
    integer::define(d);
    float::define(d);
    casts::define(d);
    compare::define(d);
    ranges::define(d);
    semantics::define(d);
    simplify::define(d);
    bufferize::define(d);
    d.inlinable();
}
