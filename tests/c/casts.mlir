// RUN: backview %s --canonicalize
// DIFFERS: MLIR folds the one operator of an expression away, and then refuses what is left.

func.func @casts(%a: i32) -> (i32, i8, i32) {
  %same = emitc.cast %a : i32 to i32
  %other = emitc.cast %a : i32 to i8
  %alone = emitc.expression %a : (i32) -> i32 {
    %0 = cast %a : i32 to i32
    yield %0 : i32
  }
  return %same, %other, %alone : i32, i8, i32
}
