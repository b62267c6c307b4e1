// RUN: backview %s --transform-interpreter
// RUN: backview %s --transform-interpreter --print-steps
// RUN: backview %s --transform-interpreter --test-transform-dialect-erase-schedule --mlir-to-cpp
// RUN: backview %s --transform-interpreter --check
// DIFFERS: MLIR 22 lacks the ops on expressions.

// The script leaves the subtraction alone, so it keeps a variable of its own.
func.func @f(%a: i32, %b: i32, %c: i32) -> i32 {
  %sum = emitc.add %a, %b : (i32, i32) -> i32
  %product = emitc.mul %sum, %c : (i32, i32) -> i32
  %difference = emitc.sub %product, %a : (i32, i32) -> i32
  return %difference : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %products = transform.structured.match ops{["emitc.mul"]} in %f : (!transform.any_op) -> !transform.any_op
    %outer = transform.expression.create %products : (!transform.any_op) -> !transform.any_op
    %sums = transform.structured.match ops{["emitc.add"]} in %f : (!transform.any_op) -> !transform.any_op
    %roots = transform.expression.match.root in %sums : (!transform.any_op) -> !transform.any_op
    %inner = transform.expression.create %roots : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      transform.apply_patterns.emitc.expressions
    } : !transform.any_op
    transform.debug.emit_remark_at %outer, "took in the sum" : !transform.any_op
    transform.debug.emit_remark_at %inner, "is gone, so this is never said" : !transform.any_op
    transform.yield
  }
}
