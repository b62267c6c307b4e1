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

// Only the last of each kind leaves the loop.
func.func @other_divisions(%n: index, %a: index, %unknown: index) {
  %three = arith.constant 3 : index
  scf.for %i = %three to %n step %three {
    %0 = affine.apply affine_map<()[a] -> (a floordiv -1)>()[%a]
    %1 = affine.min affine_map<()[a, b] -> (a mod b + 1, 4)>()[%a, %unknown]
    %2 = affine.if affine_set<()[a, b] : (a ceildiv b >= 0)>()[%a, %unknown] -> index {
      affine.yield %a : index
    } else {
      affine.yield %n : index
    }
    %3 = affine.apply affine_map<()[a, b] -> ((a * b) floordiv 3)>()[%a, %unknown]
    %4:2 = affine.delinearize_index %a into (%unknown) : index, index
    %5:2 = affine.delinearize_index %a into (%three) : index, index
    %6 = math.ipowi %a, %unknown : index
    %7 = math.ipowi %a, %three : index
  }
  return
}
