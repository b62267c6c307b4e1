// RUN: backview %s --loop-invariant-code-motion
// DIFFERS: MLIR hoists `remui`, `remsi` and `floordivsi` by any divisor, also out of a loop that never runs.

func.func @divisions(%m: memref<?xi32>, %n: index, %a: i32, %unknown: i32) {
  %three = arith.constant 3 : i32
  %minus_one = arith.constant -1 : i32
  affine.for %i = 0 to %n {
    %0 = arith.remui %a, %unknown : i32
    %1 = arith.remsi %a, %unknown : i32
    %2 = arith.floordivsi %a, %unknown : i32
    %3 = arith.divsi %a, %minus_one : i32
    %4 = arith.divui %a, %minus_one : i32
    %5 = arith.remsi %a, %three : i32
  }
  return
}
