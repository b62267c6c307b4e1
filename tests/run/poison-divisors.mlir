// RUN: not backview %s --run=basis
// RUN: not backview %s --run=divisor
// RUN: not backview %s --run=dividend
// RUN: not backview %s --run=least_dividend

// Lowered, each of these may divide by zero or overflow, so it is undefined before that too.

func.func @basis() {
  %poison = ub.poison : index
  %zero = arith.constant 0 : index
  %0:3 = affine.delinearize_index %zero into (%poison, %zero) : index, index, index
  return
}

func.func @divisor() {
  %poison = ub.poison : index
  %0 = affine.apply affine_map<()[a] -> (7 mod a)>()[%poison]
  return
}

func.func @dividend() {
  %poison = ub.poison : index
  %zero = arith.constant 0 : index
  %0 = affine.apply affine_map<()[a, b] -> (a floordiv b)>()[%poison, %zero]
  return
}

func.func @least_dividend() {
  %poison = ub.poison : i32
  %minus_one = arith.constant -1 : i32
  %0 = arith.remsi %poison, %minus_one : i32
  %1 = arith.divsi %poison, %minus_one : i32
  return
}
