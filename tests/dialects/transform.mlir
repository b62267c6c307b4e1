// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @elsewhere(!transform.any_op {transform.consumed})

  transform.named_sequence @loops(%f: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %loops = transform.structured.match interface{LoopLikeInterface} in %f : (!transform.any_op) -> !transform.any_op
    transform.yield %loops : !transform.any_op
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} attributes {hot} in %root
      : (!transform.any_op) -> !transform.op<"func.func">
    %typed = transform.structured.match filter_result_type = f32 filter_operand_types = [i32] in %root {note}
      : (!transform.any_op) -> !transform.any_op
    %loops = transform.include @loops failures(suppress) (%root) : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %loops, "a loop" : !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.canonicalization
    } {apply_cse, max_iterations = 3} : !transform.op<"func.func">
    transform.apply_patterns to %typed {} : !transform.any_op
    transform.yield
  }
}
