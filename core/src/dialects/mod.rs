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
pub mod index;
pub mod index_list;
pub mod linalg;
pub mod llvm;
pub mod math;
pub mod memref;
pub mod runner;
pub mod scf;
pub mod tensor;
pub mod transform;
pub mod ub;
pub mod vector;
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
    ("vector", vector::define),
    ("index", index::define),
    ("llvm", llvm::define),
];

/// The built-in dialects.
pub fn registry() -> &'static Registry {
    static REGISTRY: LazyLock<Registry> = LazyLock::new(|| Registry::new(DIALECTS));
    &REGISTRY
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{PrintOptions, Source, parse, print};

    #[test]
    fn a_dialect_is_defined_only_when_a_program_or_a_pass_needs_it() {
        let registry = Registry::new(DIALECTS);
        assert_eq!(registry.defined_names(), [""; 0]);
        let text = "func.func @f(%a: i32) { %b = arith.addi %a, %a : i32 \"other.op\"() : () -> () return }";
        let (mut ir, outcome) = parse(&registry, &Source::new("", text));
        assert!(outcome.is_ok() && crate::verify::verify(&ir).is_empty());
        print(&ir, ir.root(), PrintOptions::default());
        assert_eq!(registry.defined_names(), ["builtin", "func", "arith"]);
        ir.create_op(&ub::poison(crate::ir::Type::I32), Default::default());
        assert_eq!(registry.defined_names(), ["builtin", "func", "arith", "ub"]);
    }

    #[test]
    fn every_dialect_is_sound() {
        for dialect in registry().dialects() {
            registry().check_dialect(dialect).unwrap_or_else(|fault| panic!("{fault}"));
        }
    }
}
