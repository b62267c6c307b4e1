// RUN: backview %s --split-input-file --verify-diagnostics

func.func @number_as_poison() {
  // expected-error @+1 {{`#ub.poison`}}
  %0 = ub.poison <1> : i32
  return
}

// -----

func.func @op_after_the_end() {
  // expected-error @+1 {{ub.unreachable}}
  ub.unreachable
  return
}
