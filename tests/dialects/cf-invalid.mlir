// RUN: backview %s --split-input-file --verify-diagnostics

func.func @three_weights(%c: i1) {
  // expected-error @+1 {{one weight for each of its 2 successors, but has 3}}
  cf.cond_br %c weights([1, 2, 3]), ^end, ^end
^end:
  return
}

// -----

func.func @zero_weights(%c: i1) {
  // expected-error @+1 {{a weight that is not zero}}
  cf.cond_br %c weights([0, 0]), ^end, ^end
^end:
  return
}

// -----

func.func @float_flag(%flag: f32) {
  // expected-error @+1 {{needs an integer, found `f32`}}
  cf.switch %flag : f32, [default: ^end]
^end:
  return
}

// -----

func.func @case_without_value(%flag: i32) {
  // expected-error @+1 {{expected a case value}}
  cf.switch %flag : i32, [default: ^end, ^end]
^end:
  return
}

// -----

func.func @cases_of_another_type(%flag: i32) {
  // expected-error @+1 {{a flag of type `i32` with cases of type `i8`}}
  "cf.switch"(%flag)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @too_many_values(%flag: i32) {
  // expected-error @+1 {{has 2 case values for 1 case}}
  "cf.switch"(%flag)[^end, ^end] <{case_operand_segments = array<i32: 0>, case_values = dense<[1, 2]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^end:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @below {{4294967296 does not fit `i32`}}
  cf.cond_br %c weights([1, 4294967296]), ^end, ^end
^end:
  return
}
