// RUN: backview %s --canonicalize
// DIFFERS: MLIR reads every decimal as an `f64` first, so none of these comparisons holds.

func.func @wider_than_f64() -> (i1, i1, i1) {
  %big = arith.constant 2.5e400 : f80
  %inf = arith.constant 0x7FFF8000000000000000 : f80
  %a = arith.cmpf olt, %big, %inf : f80
  %tiny = arith.constant 2.5e-400 : f128
  %zero = arith.constant 0.0 : f128
  %b = arith.cmpf ogt, %tiny, %zero : f128
  %near = arith.constant 1.000000000000000001 : f128
  %one = arith.constant 1.0 : f128
  %c = arith.cmpf ogt, %near, %one : f128
  return %a, %b, %c : i1, i1, i1
}

// The literal lies just above a tie of `f32`, and on it as an `f64`.
func.func @rounded_once() -> i1 {
  %above = arith.constant 1.000000059604644775390625000001 : f32
  %one = arith.constant 1.0 : f32
  %0 = arith.cmpf ogt, %above, %one : f32
  return %0 : i1
}

func.func @third_reads_back() -> i1 {
  %one = arith.constant 1.0 : f128
  %three = arith.constant 3.0 : f128
  %third = arith.divf %one, %three : f128
  %printed = arith.constant 0.333333333333333333333333333333333317 : f128
  %0 = arith.cmpf oeq, %third, %printed : f128
  return %0 : i1
}

func.func @elements() -> (vector<2xf80>, f8E5M2FNUZ) {
  %0 = arith.constant dense<[0.1, -2.5e400]> : vector<2xf80>
  %1 = arith.constant -0.0 : f8E5M2FNUZ
  return %0, %1 : vector<2xf80>, f8E5M2FNUZ
}
