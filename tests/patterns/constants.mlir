// RUN: backview %s --patterns=inputs/constants.pdll --apply-patterns
// RUN: backview %s --patterns=inputs/constants.pdll --apply-patterns --print-steps --filter=mask
// RUN: backview %s --patterns=inputs/constants.pdll --apply-patterns --prove
// DIFFERS: MLIR has no constraints or rewrites built in.

func.func @multiply(%x: i8, %v: vector<2xi8>) -> (i8, i8, i8, vector<2xi8>) {
  %c8 = arith.constant 8 : i8
  %c6 = arith.constant 6 : i8
  %least = arith.constant -128 : i8
  %fours = arith.constant dense<4> : vector<2xi8>
  %0 = arith.muli %c8, %x : i8
  %1 = arith.muli %x, %c6 : i8
  %2 = arith.muli %x, %least : i8
  %3 = arith.muli %v, %fours : vector<2xi8>
  return %0, %1, %2, %3 : i8, i8, i8, vector<2xi8>
}

func.func @remainder(%x: i16) -> i16 {
  %c16 = arith.constant 16 : i16
  %0 = arith.remui %x, %c16 : i16
  return %0 : i16
}

func.func @shifts(%x: i32, %y: i16) -> (i32, i32, i16) {
  %c3 = arith.constant 3 : i32
  %c30 = arith.constant 30 : i32
  %short = arith.constant 3 : i16
  %0 = arith.shrui %x, %c3 : i32
  %1 = arith.shrui %0, %c3 : i32
  %2 = arith.shrui %x, %c30 : i32
  %3 = arith.shrui %2, %c3 : i32
  %4 = arith.shrui %y, %short : i16
  %5 = arith.shrui %4, %short : i16
  return %1, %3, %5 : i32, i32, i16
}
