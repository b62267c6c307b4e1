// RUN: backview %s --split-input-file --verify-diagnostics
// DIFFERS: MLIR accepts these. It cannot read what it prints for the first two, and the others never end.

// expected-error @below {{needs 1 operand for its upper bound, but has 0}}
"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s0] -> (s0)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
^bb0(%i: index):
  "affine.yield"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{needs a positive step, but has step -1}}
"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = -1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
^bb0(%i: index):
  "affine.yield"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{needs a positive step, but has step 0}}
affine.for %i = 0 to 4 step 0 {
}

// -----

// expected-error @below {{needs positive steps, but has step 0}}
affine.parallel (%i, %j) = (0, 0) to (4, 4) step (1, 0) {
}

// -----

// expected-error @below {{needs positive steps, but has step -1}}
affine.parallel (%i) = (0) to (4) step (-1) {
}
