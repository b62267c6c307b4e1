// RUN: backview %s --transform-interpreter --split-input-file

// Only the function that the script picks is rewritten.
module attributes {transform.with_named_sequence} {
  func.func @hot(%x: i32) -> i32 attributes {hot} {
    %zero = arith.constant 0 : i32
    %same = arith.addi %x, %zero : i32
    %a = arith.muli %same, %x : i32
    %b = arith.muli %x, %x : i32
    %nothing = arith.subi %a, %b : i32
    return %nothing : i32
  }
  func.func @cold(%x: i32) -> i32 {
    %zero = arith.constant 0 : i32
    %same = arith.addi %x, %zero : i32
    return %same : i32
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes {hot} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse} : !transform.any_op
    transform.yield
  }
}

// -----

// The handle follows the first allocation behind its cast, and drops the second, which is erased.
module attributes {transform.with_named_sequence} {
  func.func @buffers() -> memref<?xf32> {
    %four = arith.constant 4 : index
    %replaced = memref.alloc(%four) : memref<?xf32>
    %erased = memref.alloc() : memref<2xf32>
    return %replaced : memref<?xf32>
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %allocs = transform.structured.match ops{["memref.alloc"]} in %f : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    %sharper = transform.structured.match filter_result_type = memref<4xf32> in %allocs
      : (!transform.any_op) -> !transform.op<"memref.alloc">
    transform.debug.emit_remark_at %sharper, "followed" : !transform.op<"memref.alloc">
    transform.yield
  }
}
