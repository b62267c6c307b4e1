//! The passes, and the one table that lists them.

mod add_out_parameter;
mod apply_patterns;
mod arith_expand;
mod buffer_hoisting;
mod buffer_results_to_out_params;
mod canonicalize;
mod cse;
mod deallocation;
mod drop_equivalent_buffer_results;
mod elementwise_to_linalg;
mod expand_strided_metadata;
mod fold_memref_alias_ops;
mod form_expressions;
mod inline;
mod licm;
mod linalg_fusion;
mod linalg_generalize;
mod linalg_to_loops;
mod lower_affine;
mod lower_vector;
pub mod lowerings;
mod math_to_libm;
mod memref_copy_to_loops;
mod memref_expand;
mod one_shot_bufferize;
mod options;
mod out_params;
mod promote_buffers_to_stack;
mod reconcile_unrealized_casts;
mod scf_to_cf;
mod symbol_dce;
mod to_emitc;
mod to_llvm;
mod transform;
mod upstream;
mod vector_to_scf;

pub use options::*;
pub use upstream::is_pass_of_mlir;

use crate::ir::{Op, Result};
use crate::rewrite::Rewriter;

pub struct Pass {
    /// The name, as mlir-opt's flag spells it.
    pub name: &'static str,
    /// One line of help.
    pub summary: &'static str,
    /// The only op that it runs on; any isolated op, if `None`.
    pub anchor: Option<&'static str>,
    pub options: &'static [PassOption],
    /// Rewrites what is inside the op. Every edit must belong to a step by the time it returns.
    pub run: fn(&mut Rewriter, Op, &Options) -> Result,
}

/// The stages of a compiler, for the page's menu, each with the pass at which it begins in [`PASSES`].
pub static STAGES: &[(&str, &str)] = &[
    ("Simplify", "canonicalize"),
    ("Your own rewrites", "apply-patterns"),
    ("Tensors to buffers", "one-shot-bufferize"),
    ("Place and free buffers", "add-out-parameter"),
    ("Lower to loops and branches", "convert-linalg-to-loops"),
    ("Expand into simpler ops", "arith-expand"),
    ("Lower to C", "convert-to-emitc"),
    ("Lower to llvm", "convert-to-llvm"),
];

/// A blank line ends each stage.
#[rustfmt::skip]
pub static PASSES: &[&Pass] = &[
    &canonicalize::PASS,
    &cse::PASS,
    &symbol_dce::PASS,
    &inline::PASS,
    &licm::PASS,

    &apply_patterns::PASS,
    &transform::INTERPRETER,
    &transform::ERASE_SCHEDULE,

    &one_shot_bufferize::PASS,
    &one_shot_bufferize::empty_tensors::ELIMINATE,
    &one_shot_bufferize::empty_tensors::TO_ALLOC_TENSOR,
    &drop_equivalent_buffer_results::PASS,
    &elementwise_to_linalg::PASS,
    &linalg_generalize::PASS,
    &linalg_fusion::PASS,

    &add_out_parameter::PASS,
    &buffer_results_to_out_params::PASS,
    &deallocation::PIPELINE,
    &deallocation::EXPAND_REALLOC,
    &deallocation::OWNERSHIP,
    &deallocation::SIMPLIFICATION,
    &deallocation::LOWERING,
    &deallocation::TO_MEMREF,
    &buffer_hoisting::BLOCKS,
    &buffer_hoisting::LOOPS,
    &promote_buffers_to_stack::PASS,

    &linalg_to_loops::PASS,
    &linalg_to_loops::AFFINE,
    &memref_copy_to_loops::PASS,
    &lower_affine::PASS,
    &scf_to_cf::PASS,

    &arith_expand::PASS,
    &fold_memref_alias_ops::PASS,
    &expand_strided_metadata::PASS,
    &memref_expand::PASS,
    &math_to_libm::PASS,

    &to_emitc::PASS,
    &to_emitc::math::PASS,
    &to_emitc::partial::ARITH,
    &to_emitc::partial::FUNC,
    &to_emitc::partial::MEMREF,
    &to_emitc::partial::SCF,
    &form_expressions::PASS,

    &to_llvm::PASS,
    &to_llvm::math::PASS,
    &to_llvm::memref::PASS,
    &to_llvm::arith::PASS,
    &to_llvm::ub::PASS,
    &to_llvm::index::PASS,
    &to_llvm::vector::PASS,
    &vector_to_scf::PASS,
    &lower_vector::MASK,
    &lower_vector::MULTI_REDUCTION,
    &to_llvm::cf::PASS,
    &to_llvm::wrappers::PASS,
    &to_llvm::func::PASS,
    &reconcile_unrealized_casts::PASS,
];
