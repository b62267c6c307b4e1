// RUN: backview %s --split-input-file --verify-diagnostics
// DIFFERS: MLIR accepts these, and prints what it cannot read.

// expected-error @below {{needs 1 operand for its upper bound, but has 0}}
"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s0] -> (s0)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
^bb0(%i: index):
  "affine.yield"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{cannot count down, but has step -1}}
"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = -1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
^bb0(%i: index):
  "affine.yield"() : () -> ()
}) : () -> ()
