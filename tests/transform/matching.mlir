// RUN: backview %s --transform-interpreter="entry-point=survey debug-payload-root-tag=here" --verify-diagnostics

func.func @tagged(%m: memref<4xf32>, %x: f32, %k: i32) attributes {transform.target_tag = "here"} {
  // expected-remark @below {{a loop}}
  affine.for %i = 0 to 4 {
    // expected-remark @below {{from an integer}}
    %float = arith.sitofp %k : i32 to f32
    // expected-remark @below {{marked}}
    %sum = arith.addf %x, %float {mark = 1} : f32
    %other = arith.addf %x, %sum {mark = 2} : f32
  }
  // expected-remark @below {{structured}}
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  return
}

func.func @untagged(%m: memref<4xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @survey(%f: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match interface{LoopLikeInterface} in %f : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %loops, "a loop" : !transform.any_op
    %linalg = transform.structured.match interface{LinalgOp} in %f : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %linalg, "structured" : !transform.any_op
    %marked = transform.structured.match attributes {mark = 1} in %f : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %marked, "marked" : !transform.any_op
    %typed = transform.structured.match filter_result_type = f32 filter_operand_types = [i32] in %f
      : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %typed, "from an integer" : !transform.any_op
    transform.yield
  }
}
