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

pub use options::*;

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

#[rustfmt::skip]
pub static PASSES: &[&Pass] = &[
    &add_out_parameter::PASS,
    &canonicalize::PASS,
    &apply_patterns::PASS,
    &one_shot_bufferize::PASS,
    &one_shot_bufferize::empty_tensors::ELIMINATE,
    &one_shot_bufferize::empty_tensors::TO_ALLOC_TENSOR,
    &drop_equivalent_buffer_results::PASS,
    &elementwise_to_linalg::PASS,
    &linalg_generalize::PASS,
    &linalg_fusion::PASS,
    &linalg_to_loops::PASS,
    &linalg_to_loops::AFFINE,
    &to_emitc::PASS,
    &to_emitc::math::PASS,
    &to_emitc::partial::ARITH,
    &to_emitc::partial::FUNC,
    &to_emitc::partial::MEMREF,
    &to_emitc::partial::SCF,
    &form_expressions::PASS,
    &cse::PASS,
    &symbol_dce::PASS,
    &inline::PASS,
    &licm::PASS,
    &lower_affine::PASS,
    &arith_expand::PASS,
    &scf_to_cf::PASS,
    &fold_memref_alias_ops::PASS,
    &expand_strided_metadata::PASS,
    &memref_expand::PASS,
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
    &memref_copy_to_loops::PASS,
    &math_to_libm::PASS,
    &to_llvm::math::PASS,
    &to_llvm::memref::PASS,
    &to_llvm::arith::PASS,
    &to_llvm::ub::PASS,
    &to_llvm::cf::PASS,
    &to_llvm::wrappers::PASS,
    &to_llvm::func::PASS,
    &to_llvm::PASS,
    &reconcile_unrealized_casts::PASS,
    &transform::INTERPRETER,
    &transform::ERASE_SCHEDULE,
];
