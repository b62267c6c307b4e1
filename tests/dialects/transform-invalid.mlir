// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @below {{must be in a `module attributes {transform.with_named_sequence}`}}
transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
  transform.yield
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{needs argument 0 of `@s` to be marked `transform.readonly` or `transform.consumed`}}
  transform.named_sequence private @s(!transform.any_op)
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @below {{marks argument 0 both read-only and consumed}}
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly, transform.consumed}) {
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence private @eats(!transform.any_op {transform.consumed})
  // expected-error @below {{marks `%root` read-only, but consumes it}}
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
    // expected-note @below {{it is consumed here}}
    transform.include @eats failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @plain(%root: !transform.any_op) {
    transform.yield
  }
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{needs argument 0 of `@plain` to be marked `transform.readonly` or `transform.consumed`}}
    transform.include @plain failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{refers to `@missing`, which the nearest module does not define}}
    transform.include @missing failures(propagate) (%root) : (!transform.any_op) -> ()
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-note @below {{the function is declared here}}
  transform.named_sequence @s(%root: !transform.any_op) -> !transform.any_op {
    // expected-error @below {{gives 0 results, but `@s` returns 1}}
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{needs its `results` to be a handle, such as `!transform.any_op`, but it is `i32`}}
    %0 = transform.structured.match in %root : (!transform.any_op) -> i32
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
    // expected-error @below {{needs its `ops` to be an array of strings, but it is `[1]`}}
    %0 = transform.structured.match ops{[1]} in %root : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

module attributes {transform.with_named_sequence} {
  transform.named_sequence @s(%root: !transform.any_op {transform.readonly}) {
    transform.apply_patterns to %root {
      // expected-error @below {{holds only ops that name patterns, not `transform.debug.emit_remark_at`}}
      transform.debug.emit_remark_at %root, "x" : !transform.any_op
    } : !transform.any_op
    transform.yield
  }
}
