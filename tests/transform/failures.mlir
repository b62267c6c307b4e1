// RUN: backview %s --transform-interpreter --split-input-file --verify-diagnostics

// expected-error @below {{there is no `transform.named_sequence @__transform_main` to run}}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_mian(%root: !transform.any_op {transform.readonly}) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{a script starts with one handle, to the program, but this takes 0 arguments}}
  transform.named_sequence @__transform_main() {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.match in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{searches one op, but is given 5}}
    %1 = transform.structured.match ops{["func.func"]} in %0 : (!transform.any_op) -> !transform.any_op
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
    // expected-error @below {{a `!transform.op<"emitc.mul">` cannot stand for `emitc.add`}}
    %0 = transform.structured.match ops{["emitc.add"]} in %root : (!transform.any_op) -> !transform.op<"emitc.mul">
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
    // expected-error @below {{`filter_operand_types` lists 3 types, but a matching `emitc.add` has 2 operands}}
    %0 = transform.structured.match ops{["emitc.add"]} filter_operand_types = [i32, i32, i32] in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{patterns cannot be applied to `builtin.module`, since that would rewrite the script itself}}
    transform.apply_patterns to %root { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  // expected-note @below {{the replaced op was here}}
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %sum = transform.structured.match ops{["arith.addi"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{`%sum` is used later, but its `arith.addi` was replaced by `%a`, which is no such op}}
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } : !transform.any_op
    transform.debug.emit_remark_at %sum, "never" : !transform.any_op
    transform.yield
  }
}

// -----

func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %sum = arith.addi %a, %zero : i32
  return %sum : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    // expected-error @below {{the patterns have not come to rest within their limits}}
    transform.apply_patterns to %f { transform.apply_patterns.canonicalization } {max_iterations = 1} : !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{`@__transform_main` includes itself, which a script may not}}
    transform.include @__transform_main failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @elsewhere(!transform.any_op {transform.readonly})
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{`@elsewhere` is only declared, so it cannot run}}
    transform.include @elsewhere failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}
