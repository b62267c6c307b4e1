//! How earlier releases spelt the ops of all dialects. The recent spellings are read, and the others get help under
//! their error.

use super::upgrades::{
    add_output_argument, add_output_shape, add_result, add_static_basis, adopt_cached_maps, cast_to_static_type,
    index_by_position, make_call_opaque, pack_integers, parse_element_access, parse_expansion, parse_in_dialect,
    parse_opaque_call, parse_splat, parse_to_memref, parse_to_tensor, renumber_atomic_kinds, upgrade_in_dialect,
};
use crate::syntax::FormerSpelling::{self, Named, Read, Removed, Stored, Written};
use crate::syntax::{FormerOp, ParseFn, UpgradeFn};

/// An op that `release` gave another name, and perhaps another syntax.
const fn renamed(op: &'static str, release: u32, today: &'static str, parse: Option<ParseFn>) -> FormerSpelling {
    Read(FormerOp { op, release, today, parse, upgrade: None })
}

/// An op that kept its name when `release` changed it.
const fn changed(op: &'static str, release: u32, parse: Option<ParseFn>, upgrade: Option<UpgradeFn>) -> FormerSpelling {
    Read(FormerOp { op, release, today: op, parse, upgrade })
}

/// An op that `release` removed, and that the dialect of its successor knows how to read.
const fn replaced(op: &'static str, release: u32, today: &'static str) -> FormerSpelling {
    Read(FormerOp { op, release, today, parse: Some(parse_in_dialect), upgrade: Some(upgrade_in_dialect) })
}

const fn element_access(op: &'static str, today: &'static str) -> FormerSpelling {
    Read(FormerOp { op, release: 22, today, parse: Some(parse_element_access), upgrade: Some(index_by_position) })
}

/// A former name without a dot is one of the `std` dialect's. A `*` stands for the rest of a name.
pub(super) static FORMER_SPELLINGS: &[FormerSpelling] = &[
    renamed("arith.maxf", 18, "arith.maximumf", None),
    renamed("arith.minf", 18, "arith.minimumf", None),
    changed("emitc.call", 18, Some(parse_opaque_call), Some(make_call_opaque)),
    changed("memref.expand_shape", 19, Some(parse_expansion), Some(add_output_shape)),
    changed("tensor.expand_shape", 19, Some(parse_expansion), Some(add_output_shape)),
    changed("affine.delinearize_index", 20, None, Some(add_static_basis)),
    changed("bufferization.to_tensor", 20, Some(parse_to_tensor), None),
    changed("linalg.matmul", 20, None, Some(adopt_cached_maps)),
    changed("memref.reinterpret_cast", 20, None, Some(cast_to_static_type)),
    replaced("linalg.matmul_unsigned", 20, "linalg.matmul"),
    renamed("bufferization.to_memref", 21, "bufferization.to_buffer", Some(parse_to_memref)),
    changed("linalg.batch_matmul", 21, None, Some(adopt_cached_maps)),
    changed("linalg.batch_reduce_matmul", 21, None, Some(adopt_cached_maps)),
    replaced("linalg.elemwise_binary", 21, "linalg.elementwise"),
    replaced("linalg.elemwise_unary", 21, "linalg.elementwise"),
    changed("memref.assume_alignment", 21, None, Some(add_result)),
    renamed("tensor.pack", 21, "linalg.pack", None),
    renamed("tensor.unpack", 21, "linalg.unpack", None),
    changed("affine.parallel", 22, None, Some(renumber_atomic_kinds)),
    changed("emitc.expression", 22, None, Some(upgrade_in_dialect)),
    replaced("linalg.batch_matmul_transpose_a", 22, "linalg.batch_matmul"),
    replaced("linalg.batch_matmul_transpose_b", 22, "linalg.batch_matmul"),
    changed("linalg.map", 22, None, Some(add_output_argument)),
    replaced("linalg.matmul_transpose_a", 22, "linalg.matmul"),
    replaced("linalg.matmul_transpose_b", 22, "linalg.matmul"),
    changed("llvm.add", 19, None, Some(upgrade_in_dialect)),
    changed("llvm.sub", 19, None, Some(upgrade_in_dialect)),
    changed("llvm.mul", 19, None, Some(upgrade_in_dialect)),
    changed("llvm.shl", 19, None, Some(upgrade_in_dialect)),
    changed("llvm.call", 20, None, Some(upgrade_in_dialect)),
    changed("llvm.getelementptr", 21, None, Some(upgrade_in_dialect)),
    changed("memref.atomic_rmw", 22, None, Some(renumber_atomic_kinds)),
    changed("vector.constant_mask", 20, None, Some(pack_integers)),
    changed("vector.multi_reduction", 20, None, Some(pack_integers)),
    changed("vector.shuffle", 20, None, Some(pack_integers)),
    element_access("vector.extractelement", "vector.extract"),
    element_access("vector.insertelement", "vector.insert"),
    renamed("vector.splat", 22, "vector.broadcast", Some(parse_splat)),
    Removed("vector.flat_transpose"),
    Removed("vector.matrix_multiply"),
    Removed("vector.reshape"),
    Removed("vector.warp_execute_on_lane_0"),
    Stored("cf.cond_br", ""),
    Stored("emitc.call", "callee"),
    Stored("func.call", "callee ?no_inline"),
    Stored("func.call", "callee"),
    Stored("func.func", "?arg_attrs function_type ?res_attrs sym_name ?sym_visibility"),
    Stored("linalg.batch_matmul", ""),
    Stored("linalg.batch_matmul_transpose_a", ""),
    Stored("linalg.batch_matmul_transpose_b", ""),
    Stored("linalg.batch_reduce_matmul", ""),
    Stored("linalg.elemwise_binary", "?cast ?fun"),
    Stored("linalg.elemwise_unary", "?cast ?fun"),
    Stored("linalg.matmul", "?cast"),
    Stored("linalg.matmul_transpose_a", "?cast"),
    Stored("linalg.matmul_transpose_b", "?cast"),
    Stored("linalg.matmul_unsigned", ""),
    Stored("memref.load", "?nontemporal"),
    Stored("memref.store", "?nontemporal"),
    Stored("vector.load", "?nontemporal"),
    Stored("vector.store", "?nontemporal"),
    Named("*", "arith.*"),
    Named("*", "func.*"),
    Named("*", "cf.*"),
    Named("*", "memref.*"),
    Named("*", "math.*"),
    Named("loop.*", "scf.*"),
    Named("and", "arith.andi"),
    Named("or", "arith.ori"),
    Named("xor", "arith.xori"),
    Named("divi_signed", "arith.divsi"),
    Named("divi_unsigned", "arith.divui"),
    Named("remi_signed", "arith.remsi"),
    Named("remi_unsigned", "arith.remui"),
    Named("ceildivi_signed", "arith.ceildivsi"),
    Named("floordivi_signed", "arith.floordivsi"),
    Named("shift_left", "arith.shli"),
    Named("shift_right_signed", "arith.shrsi"),
    Named("shift_right_unsigned", "arith.shrui"),
    Named("sexti", "arith.extsi"),
    Named("zexti", "arith.extui"),
    Named("fpext", "arith.extf"),
    Named("fptrunc", "arith.truncf"),
    Named("ceilf", "math.ceil"),
    Named("floorf", "math.floor"),
    Named("fmaf", "math.fma"),
    Named("memref_cast", "memref.cast"),
    Named("global_memref", "memref.global"),
    Named("get_global_memref", "memref.get_global"),
    Named("extract_element", "tensor.extract"),
    Named("subtensor", "tensor.extract_slice"),
    Named("subtensor_insert", "tensor.insert_slice"),
    Named("tensor_cast", "tensor.cast"),
    Named("tensor_load", "bufferization.to_tensor"),
    Named("tensor_to_memref", "bufferization.to_buffer"),
    Named("affine.terminator", "affine.yield"),
    Named("arith.addui_carry", "arith.addui_extended"),
    Named("builtin.func", "func.func"),
    Named("linalg.indexed_generic", "linalg.generic"),
    Named("linalg.init_tensor", "tensor.empty"),
    Named("linalg.pad_tensor", "tensor.pad"),
    Named("linalg.tensor_collapse_shape", "tensor.collapse_shape"),
    Named("linalg.tensor_expand_shape", "tensor.expand_shape"),
    Named("math.abs", "math.absf"),
    Named("memref.buffer_cast", "bufferization.to_buffer"),
    Named("memref.clone", "bufferization.clone"),
    Named("memref.tensor_load", "bufferization.to_tensor"),
    Named("memref.tensor_store", "bufferization.materialize_in_destination"),
    Named("scf.foreach_thread", "scf.forall"),
    Written { op: "func.constant", lacks: "@", today: "arith.constant 1 : i32" },
    Written { op: "memref.dim", lacks: ", %", today: "memref.dim %m, %c0 : memref<?xf32>" },
    Written {
        op: "bufferization.to_buffer",
        lacks: " to ",
        today: "bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>",
    },
    Written { op: "linalg.fill", lacks: "ins", today: "linalg.fill ins(%v : f32) outs(%m : memref<4xf32>)" },
    Written { op: "linalg.copy", lacks: "ins", today: "linalg.copy ins(%a : memref<4xf32>) outs(%b : memref<4xf32>)" },
];
