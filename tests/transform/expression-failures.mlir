// RUN: backview %s --transform-interpreter --split-input-file --verify-diagnostics
// DIFFERS: MLIR 22 lacks the ops on expressions, and knows ops that we cannot run.

func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  // expected-note @below {{that op is here}}
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot be wrapped in an expression: it is no C operator with one result}}
    %e = transform.expression.create %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  // expected-note @below {{that op is here}}
  %sum = emitc.add %a, %a : (i32, i32) -> i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.any_op
    %e = transform.expression.create %ops : (!transform.any_op) -> !transform.any_op
    %again = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{cannot be wrapped in an expression: it is inside one already}}
    %f = transform.expression.create %again : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %sum = emitc.add %a, %a : (i32, i32) -> i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{it is consumed here}}
    %e = transform.expression.create %ops : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{`%ops` is used after `transform.expression.create` consumed it}}
    transform.debug.emit_remark_at %ops, "never" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %sum = emitc.add %a, %a : (i32, i32) -> i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.any_op
    %same = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{it is consumed here}}
    %e = transform.expression.create %ops : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{`%same` is used after `transform.expression.create` consumed `%ops`, which stood for the same ops or ones around them}}
    transform.debug.emit_remark_at %same, "never" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %sum = emitc.add %a, %a : (i32, i32) -> i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @eats(%ops: !transform.any_op {transform.consumed}) {
    transform.yield
  }
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %inside = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-note @below {{it is consumed here}}
    transform.include @eats failures(suppress) (%f) : (!transform.any_op) -> ()
    // expected-error @below {{`%inside` is used after `transform.include` consumed `%f`, which stood for the same ops or ones around them}}
    transform.debug.emit_remark_at %inside, "never" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  // expected-note @below {{that op is here}}
  %sum = emitc.add %a, %a : (i32, i32) -> i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{is no root: `%sum` is used by `func.return`, not by another expression}}
    %r = transform.expression.match.root in %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %v = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  // expected-note @below {{that op is here}}
  %old = emitc.load %v : <i32>
  emitc.assign %a : i32 to %v : <i32>
  %e = emitc.expression %old : (i32) -> i32 {
    %negated = unary_minus %old : (i32) -> i32
    yield %negated : i32
  }
  return %e : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["emitc.load"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{is no root: its side effects cannot move past those of `emitc.assign`}}
    %r = transform.expression.match.root in %ops : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{is not among the script ops that can be run}}
    "transform.loop.unroll"(%root) <{factor = 2 : i64}> : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %sum = emitc.add %a, %a : (i32, i32) -> i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %f {
      // expected-error @below {{the patterns of `transform.apply_patterns.vector.lower_masks` are not known here}}
      "transform.apply_patterns.vector.lower_masks"() : () -> ()
    } : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{is not among the script ops that can be run}}
    transform.loop.unroll %root {factor = 2} : !transform.any_op
    transform.yield
  }
}
