// RUN: backview %s --canonicalize --mlir-print-local-scope
// DIFFERS: MLIR changes the value of each of these, or fails on it.

// MLIR gives 0, which is the remainder. For 7 and 2 the quotient is 3.
func.func @quotient_of_what_is_rounded_down(%a: index, %b: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) floordiv s1)>()[%a, %b]
  return %0 : index
}

// MLIR divides each term alone. For 1, 1 and 2 that gives 0 instead of 1.
func.func @two_remainders(%a: index, %b: index, %c: index) -> index {
  %0 = affine.apply affine_map<()[s0, s1, s2] -> (((s0 * s2) floordiv 2 + (s1 * s2) floordiv 2) floordiv s2)>()[%a, %b, %c]
  return %0 : index
}

// MLIR files both terms under one key, and gives the first of them twice.
func.func @quotient_and_product(%n: index) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0 + d0 + d0 * s0)>(%i)[%n]
    "use"(%0) : (index) -> ()
  }
  return
}

// MLIR takes 3 for the least remainder, and drops the bound of 2. When %i is 8, the remainder is 0.
func.func @remainder_that_wraps() {
  affine.for %i = 3 to 10 {
    affine.for %j = max affine_map<(d0) -> (d0 mod 8, 2)>(%i) to 20 {
      "use"(%j) : (index) -> ()
    }
  }
  return
}

// MLIR makes the size static, which the op does not allow.
func.func @size_of_zero(%i: index) -> index {
  %zero = arith.constant 0 : index
  %0:2 = affine.delinearize_index %i into (%zero) : index, index
  return %0#1 : index
}

// MLIR multiplies the sizes before %late is defined.
func.func @size_defined_later(%i: index, %j: index) -> index {
  %0:2 = affine.delinearize_index %i into (4) : index, index
  %late = "make"() : () -> index
  %1 = affine.linearize_index disjoint [%j, %0#0, %0#1] by (%late, 4) : index
  return %1 : index
}

// MLIR reads past the end of the attribute.
memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]>
func.func @beyond_a_constant() -> i32 {
  %table = memref.get_global @table : memref<2xi32>
  %0 = affine.load %table[1000000000] : memref<2xi32>
  return %0 : i32
}

// MLIR reorders the terms of this map for ever.
func.func @terms_that_change_places(%n: index) {
  affine.for %i = 0 to %n {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 ceildiv 3 + s0 - (d0 floordiv 8) * 3)>(%i)[%n]
    %1 = affine.apply affine_map<(d0, d1)[s0] -> ((-3 - d0) mod 2 - (d1 ceildiv s0) ceildiv s0)>(%0, %i)[%n]
    "use"(%1) : (index) -> ()
  }
  return
}

// MLIR composes these for ever.
module @cycle {
  %0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%1]
  %1 = affine.apply affine_map<()[s0] -> (s0 + 2)>()[%0]
  "use"(%1) : (index) -> ()
}

// `%j` may be 3 or more, so 3 must not become an outer bound.
func.func @no_new_promise(%j: index, %k: index) -> index {
  %zero = arith.constant 0 : index
  %0 = affine.linearize_index [%zero, %j, %k] by (2, 3, 4) : index
  return %0 : index
}

// With 2 and 2, each term of the products that MLIR makes of these overflows.
func.func @huge_factors(%a: index, %b: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s0 - s1) * 9223372036854775807)>()[%a, %b]
  %1 = affine.apply affine_map<()[s0, s1] -> (((s0 - s1) * 4294967296 + 1) * 1073741824)>()[%a, %b]
  %difference = affine.apply affine_map<()[s0, s1] -> (s0 - s1)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0] -> (s0 * 4611686018427387904)>()[%difference]
  // Just small enough to be multiplied out.
  %3 = affine.apply affine_map<()[s0, s1] -> ((s0 - s1) * 281474976710655)>()[%a, %b]
  return %0, %1, %2, %3 : index, index, index, index
}
