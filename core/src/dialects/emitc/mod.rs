//! The `emitc` dialect: C and C++ as ops, one step short of text.

mod build;
mod control;
mod declarations;
mod expression;
mod forming;
mod functions;
mod operators;
mod semantics;
mod semantics_library;
mod semantics_operators;
mod storage;
mod types;
mod verbatim;

pub use build::*;
pub use expression::*;
pub use forming::*;
pub use operators::*;
pub use types::*;
pub use verbatim::*;

use crate::ir::Dialect;
use crate::rewrite::ConstantMaker;

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(|_, value, ty| Some(constant(value, ty))));
    types::define(d);
    operators::define(d);
    storage::define(d);
    expression::define(d);
    control::define(d);
    functions::define(d);
    declarations::define(d);
    verbatim::define(d);
    semantics::define(d);
}
