// RUN: backview %s
// RUN: backview %s --mlir-to-cpp
// DIFFERS: MLIR 22 reads `noinline` and leaves it out when it prints.

func.func @f(%a: i32) -> i32 {
  %r = emitc.expression %a noinline : (i32) -> i32 {
    %1 = emitc.unary_minus %a : (i32) -> i32
    emitc.yield %1 : i32
  }
  return %r : i32
}
