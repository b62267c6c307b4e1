// RUN: backview %s --transform-interpreter --verify-diagnostics
// DIFFERS: MLIR 22 lacks the ops on expressions.

func.func @f(%a: i32) -> i32 {
  // expected-remark @below {{a root}}
  %pure = emitc.add %a, %a : (i32, i32) -> i32
  %early = emitc.call_opaque "next"() : () -> i32
  emitc.call_opaque "reset"() : () -> ()
  %twice = emitc.add %a, %a : (i32, i32) -> i32
  // expected-remark @below {{a root}}
  %late = emitc.call_opaque "next"() : () -> i32
  %all = emitc.expression %pure, %early, %twice, %late : (i32, i32, i32, i32) -> i32 {
    %x = mul %pure, %early : (i32, i32) -> i32
    %y = mul %twice, %twice : (i32, i32) -> i32
    %z = mul %x, %y : (i32, i32) -> i32
    %w = mul %z, %late : (i32, i32) -> i32
    yield %w : i32
  }
  return %all : i32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @roots(%ops: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %roots = transform.expression.match.root in %ops : (!transform.any_op) -> !transform.any_op
    transform.yield %roots : !transform.any_op
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["emitc.add", "emitc.call_opaque"]} in %root : (!transform.any_op) -> !transform.any_op
    %roots = transform.include @roots failures(suppress) (%ops) : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %roots, "a root" : !transform.any_op
    transform.yield
  }
}
