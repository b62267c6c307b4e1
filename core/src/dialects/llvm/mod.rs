//! The `llvm` dialect, as far as the lowerings and small examples need it. Its other ops, types and attributes are kept
//! as written.

mod aggregates;
mod arithmetic;
mod branches;
mod calls;
mod casts;
mod constants;
mod flags;
mod folds;
mod formerly;
mod functions;
mod globals;
mod intrinsics;
mod layout;
mod masked_accesses;
mod memory;
mod semantics;
mod types;
mod vector_intrinsics;

pub use crate::interfaces::Field;
pub use calls::call;
pub use flags::*;
pub use layout::*;
pub use memory::{GepIndex, getelementptr};
pub use types::*;

use crate::ir::Dialect;
use crate::syntax::{FormerOps, SimilarOps};

pub const FUNC: &str = "llvm.func";
pub const CALL: &str = "llvm.call";
pub const RETURN: &str = "llvm.return";
pub const GLOBAL: &str = "llvm.mlir.global";
pub const CONSTANT: &str = "llvm.mlir.constant";
pub const EXTRACT_VALUE: &str = "llvm.extractvalue";
pub const INSERT_VALUE: &str = "llvm.insertvalue";

pub(super) fn define(d: &mut Dialect) {
    d.is_partial = true;
    d.add(SimilarOps(&["llvm.intr.lround", "llvm.intr.sadd.with.overflow"]));
    d.add(FormerOps { parse: None, upgrade: formerly::upgrade });
    flags::define(d);
    types::define(d);
    constants::define(d);
    arithmetic::define(d);
    casts::define(d);
    aggregates::define(d);
    memory::define(d);
    intrinsics::define(d);
    vector_intrinsics::define(d);
    masked_accesses::define(d);
    branches::define(d);
    globals::define(d);
    functions::define(d);
    calls::define(d);
    folds::define(d);
    semantics::define(d);
}
