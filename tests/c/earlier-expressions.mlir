// RUN: backview %s
// DIFFERS: MLIR 22 reads neither the spelling of earlier releases nor its own for a value that is captured twice.

func.func @earlier(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32) {
  %0 = emitc.expression : i32 {
    %sum = emitc.add %b, %a : (i32, i32) -> i32
    %product = emitc.mul %sum, %b : (i32, i32) -> i32
    emitc.yield %product : i32
  }
  %1 = emitc.expression noinline : i32 {
    %minus = emitc.unary_minus %a : (i32) -> i32
    emitc.yield %minus : i32
  }
  %2 = emitc.expression {do_not_inline} : i32 {
    %minus = emitc.unary_minus %a : (i32) -> i32
    emitc.yield %minus : i32
  }
  %3 = "emitc.expression"() <{do_not_inline}> ({
    %minus = "emitc.unary_minus"(%b) : (i32) -> i32
    "emitc.yield"(%minus) : (i32) -> ()
  }) : () -> i32
  %4 = emitc.expression %a, %a : (i32, i32) -> i32 {
    %square = emitc.mul %a, %a : (i32, i32) -> i32
    emitc.yield %square : i32
  }
  return %0, %1, %2, %3, %4 : i32, i32, i32, i32, i32
}
