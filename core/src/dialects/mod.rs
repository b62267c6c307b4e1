//! The dialects. An op's format, rules, folds and semantics stand together in its dialect's folder.

pub mod affine;
pub mod arith;
pub mod bufferization;
pub mod builtin;
mod cases;
pub mod cf;
pub mod constraints;
pub mod emitc;
pub mod func;
pub mod function_like;
pub mod index_list;
pub mod linalg;
pub mod math;
pub mod memref;
pub mod scf;
pub mod tensor;
pub mod transform;
pub mod ub;
pub mod views;

use std::sync::LazyLock;

use crate::ir::{DialectEntry, Registry};

#[rustfmt::skip]
const DIALECTS: &[DialectEntry] = &[
    ("builtin", builtin::define),
    ("cf", cf::define),
    ("emitc", emitc::define),
    ("func", func::define),
    ("scf", scf::define),
    ("affine", affine::define),
    ("arith", arith::define),
    ("math", math::define),
    ("ub", ub::define),
    ("memref", memref::define),
    ("tensor", tensor::define),
    ("bufferization", bufferization::define),
    ("linalg", linalg::define),
    ("transform", transform::define),
];

/// The built-in dialects.
pub fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| Registry::new(DIALECTS));
    &REGISTRY
}

#[test]
fn every_dialect_is_sound() {
    for dialect in registry().dialects() {
        registry().check_dialect(dialect).unwrap_or_else(|fault| panic!("{fault}"));
    }
}
