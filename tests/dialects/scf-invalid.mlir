// RUN: backview %s --split-input-file --verify-diagnostics

func.func @carried_without_types(%n: index, %a: f32) {
  // expected-error @+1 {{`->` and the types of the loop-carried values}}
  scf.for %i = %n to %n step %n iter_args(%x = %a) {
  }
  return
}

// -----

func.func @too_few_types(%n: index, %a: f32) {
  // expected-error @+1 {{1 type given for 2 operands}}
  %r = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %a) -> f32 {
  }
  return
}

// -----

func.func @nothing_yielded(%n: index, %a: f32) {
  // expected-error @+1 {{has 0 yielded values for 1 result}}
  %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> f32 {
  }
  return
}

// -----

func.func @yield_of_another_type(%n: index, %a: f32) {
  // expected-error @+1 {{passes yielded value #0 of type `index` to a result of type `f32`}}
  %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> f32 {
    scf.yield %i : index
  }
  return
}

// -----

func.func @no_induction_variable(%n: index) {
  // expected-error @+1 {{needs an induction variable as the first argument}}
  "scf.for"(%n, %n, %n) ({
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @induction_variable_of_another_type(%n: index) {
  // expected-error @+1 {{an induction variable of type `index`, like its bounds, not `i32`}}
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: i32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @initial_value_without_result(%n: index, %a: f32) {
  // expected-error @+1 {{has 1 initial value for 0 results}}
  "scf.for"(%n, %n, %n, %a) ({
  ^bb0(%i: index):
    scf.yield
  }) : (index, index, index, f32) -> ()
  return
}

// -----

func.func @argument_without_result(%n: index) {
  // expected-error @+1 {{has 1 loop-carried argument for 0 results}}
  "scf.for"(%n, %n, %n) ({
  ^bb0(%i: index, %x: f32):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @results_without_else(%c: i1, %a: f32) {
  // expected-error @+1 {{needs an `else` region}}
  %r = scf.if %c -> f32 {
    scf.yield %a : f32
  }
  return
}

// -----

func.func @else_of_another_type(%c: i1, %n: index, %a: f32) {
  // expected-error @+1 {{of type `index` to a result of type `f32`}}
  %r = scf.if %c -> f32 {
    scf.yield %a : f32
  } else {
    scf.yield %n : index
  }
  return
}

// -----

func.func @case_twice(%n: index) {
  // expected-error @+1 {{has case 1 twice}}
  scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default { }
  return
}

// -----

func.func @no_default(%n: index) {
  // expected-error @+1 {{expected `case` or `default`}}
  scf.index_switch %n case 1 { scf.yield } else { }
  return
}

// -----

func.func @case_without_region(%n: index) {
  // expected-error @+1 {{has 1 case value for 0 case regions}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @region_without_block() {
  // expected-error @+1 {{needs at least one block}}
  scf.execute_region { }
  return
}

// -----

func.func @region_yields_too_much(%a: f32) {
  // expected-error @+1 {{has 1 yielded value for 0 results}}
  scf.execute_region {
    scf.yield %a : f32
  }
  return
}

// -----

func.func @while_without_condition() {
  // expected-error @+1 {{needs `scf.condition` at the end of its region, not `scf.yield`}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @forwarded_to_nothing(%c: i1, %a: f32) {
  // expected-error @+1 {{has 1 forwarded value for 0 `do` arguments}}
  %r = scf.while : () -> f32 {
    scf.condition(%c) %a : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_yields_too_little(%c: i1, %a: f32) {
  // expected-error @+1 {{has 0 yielded values for 1 loop-carried argument}}
  scf.while (%x = %a) : (f32) -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

func.func @no_dimension() {
  // expected-error @+1 {{needs at least one dimension}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @too_few_bounds(%n: index) {
  // expected-error @+1 {{expected 2 values, one for each induction variable, found 1}}
  scf.parallel (%i, %j) = (%n) to (%n, %n) step (%n, %n) {
  }
  return
}

// -----

func.func @too_few_variables(%n: index) {
  // expected-error @+1 {{has 1 value in `lowerBound` for 0 induction variables}}
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @zero_step(%n: index) {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{needs positive steps, but one is 0}}
  scf.parallel (%i) = (%n) to (%n) step (%zero) {
  }
  return
}

// -----

func.func @nothing_reduced(%n: index, %a: f32) {
  // expected-error @+1 {{has 0 reduced values for 1 result}}
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> f32 {
  }
  return
}

// -----

func.func @no_reduction(%n: index, %a: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> f32 {
    // expected-error @+1 {{has 0 regions for 1 operand}}
    scf.reduce(%a : f32)
  }
  return
}

// -----

func.func @one_argument(%n: index, %a: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> f32 {
    // expected-error @+1 {{needs two arguments of type `f32` in region #0}}
    scf.reduce(%a : f32) {
    ^bb0(%x: f32):
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @reduction_of_another_type(%n: index, %a: f32) {
  %r = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a) -> f32 {
    scf.reduce(%a : f32) {
    ^bb0(%x: f32, %y: f32):
      // expected-error @+1 {{returns `index` from a reduction of `f32`}}
      scf.reduce.return %n : index
    }
  }
  return
}

// -----

func.func @too_many_sizes() {
  // expected-error @+1 {{has 2 upper bounds for 1 induction variable}}
  scf.forall (%i) in (2, 3) {
  }
  return
}

// -----

func.func @result_without_output() {
  // expected-error @+1 {{has 0 shared outputs for 1 result}}
  %r = "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
    scf.forall.in_parallel { }
  }) : () -> f32
  return
}

// -----

func.func @mapping_of_another_rank() {
  // expected-error @+1 {{maps 2 dimensions, but has 1}}
  scf.forall (%i) in (2) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

// -----

func.func @not_an_insertion(%a: f32) {
  scf.forall (%i) in (2) {
    // expected-error @+1 {{may hold only parallel insertions, not `arith.addf`}}
    scf.forall.in_parallel {
      %x = arith.addf %a, %a : f32
    }
  }
  return
}

// -----

func.func @insertion_elsewhere() {
  %t = "some.tensor"() : () -> tensor<1xf32>
  scf.forall (%i) in (2) {
    // expected-error @+1 {{may insert only into the loop's shared outputs}}
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %t[0] [1] [1] : tensor<1xf32> into tensor<1xf32>
    }
  }
  return
}
