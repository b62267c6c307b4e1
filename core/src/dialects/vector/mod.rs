//! The `vector` dialect: values of many elements, the ops that rearrange and combine them, and their way to and from
//! memory.

mod accesses;
mod bufferize;
pub mod build;
mod elements;
mod kinds;
mod lanes;
mod masks;
mod print;
mod products;
mod reductions;
mod semantics;
mod shapes;
mod simplify;
mod slices;
mod transfers;
mod types;

pub use accesses::{can_load, has_unit_stride};
pub use elements::{POISON_INDEX, position_of};
pub use kinds::Kind;
pub use masks::{mask_around, masked_op};
pub use print::Punctuation;
pub use products::Contraction;
pub use semantics::{multiply_flat, reduce_row};
pub use slices::numbers_of;
pub use transfers::Transfer;
pub use types::*;

use crate::dialects::arith;
use crate::ir::Dialect;
use crate::rewrite::ConstantMaker;

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(arith::materialize));
    d.enums.extend([&kinds::KIND, &products::ITERATOR_TYPE, &print::PUNCTUATION].map(Into::into));
    elements::define(d);
    shapes::define(d);
    slices::define(d);
    reductions::define(d);
    products::define(d);
    accesses::define(d);
    transfers::define(d);
    masks::define(d);
    print::define(d);
    lanes::define(d);
    semantics::define(d);
    simplify::define(d);
    bufferize::define(d);
    d.inlinable();
}
