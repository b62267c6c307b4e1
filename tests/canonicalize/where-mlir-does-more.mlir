// RUN: backview %s --canonicalize --mlir-print-debuginfo --mlir-print-local-scope
// DIFFERS: MLIR folds sparse constants, and fuses the locations of the ops that it combines.

func.func @sparse() -> tensor<3xi8> {
  %c = arith.constant sparse<[0, 2], 7> : tensor<3xi8>
  %sum = arith.addi %c, %c : tensor<3xi8>
  return %sum : tensor<3xi8>
}

func.func @f(%x: i32) -> i32 {
  %a = arith.constant 1 : i32 loc("a")
  %b = arith.constant 2 : i32 loc("b")
  %s = arith.addi %x, %a : i32 loc("s")
  %t = arith.addi %s, %b : i32 loc("t")
  return %t : i32
}
