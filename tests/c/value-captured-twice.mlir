// RUN: backview %s --form-expressions
// DIFFERS: MLIR 22 captures the value twice, and cannot read what it prints.

func.func @sq(%u: i64) -> i64 {
  %r = emitc.mul %u, %u : (i64, i64) -> i64
  return %r : i64
}
