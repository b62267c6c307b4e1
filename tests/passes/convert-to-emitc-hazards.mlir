// RUN: backview %s --convert-to-emitc --run=values
// DIFFERS: MLIR 22.1.8 gets each of these wrong, or makes invalid IR of it.

// -7 / 2 is -3, not a huge `size_t`.
func.func @signed_index_division(%a: index, %b: index) -> index {
  %quotient = arith.divsi %a, %b : index
  return %quotient : index
}

// From -2 to 2 are four rounds, not none.
func.func @negative_bound() -> i32 {
  %from = arith.constant -2 : index
  %to = arith.constant 2 : index
  %step = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %rounds = scf.for %i = %from to %to step %step iter_args(%count = %zero) -> i32 {
    %more = arith.addi %count, %one : i32
    scf.yield %more : i32
  }
  return %rounds : i32
}

// A true `i1` is -1 when it is read as signed.
func.func @signed_bit(%p: i1, %q: i1) -> f32 {
  %less = arith.cmpi slt, %p, %q : i1
  %float = arith.sitofp %less : i1 to f32
  return %float : f32
}

// 65535 * 65535 overflows the `int` that C widens to.
func.func @short_product(%a: i16) -> i16 {
  %square = arith.muli %a, %a : i16
  return %square : i16
}

// The second region only yields, but the loop needs what it yields. It carries an `index`, and so does the branch.
func.func @bare_second_region(%start: index) -> index {
  %c3 = arith.constant 3 : index
  %c10 = arith.constant 10 : index
  %last = scf.while (%n = %start) : (index) -> index {
    %next = arith.addi %n, %c3 : index
    %again = arith.cmpi slt, %next, %c10 : index
    scf.condition(%again) %next : index
  } do {
  ^bb0(%n: index):
    scf.yield %n : index
  }
  cf.br ^end(%last : index)
^end(%result: index):
  return %result : index
}

func.func @values() -> (index, i32, f32, i16, index) {
  %minus_seven = arith.constant -7 : index
  %two = arith.constant 2 : index
  %true = arith.constant true
  %false = arith.constant false
  %all_ones = arith.constant -1 : i16
  %0 = call @signed_index_division(%minus_seven, %two) : (index, index) -> index
  %1 = call @negative_bound() : () -> i32
  %2 = call @signed_bit(%true, %false) : (i1, i1) -> f32
  %3 = call @short_product(%all_ones) : (i16) -> i16
  %4 = call @bare_second_region(%two) : (index) -> index
  return %0, %1, %2, %3, %4 : index, i32, f32, i16, index
}
