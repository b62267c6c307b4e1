// RUN: backview %s
// DIFFERS: MLIR prints this, but takes the results of the next op for the operand that is left out.

func.func @results_follow(%x: i32) -> i32 {
  vector.print
  %sum = arith.addi %x, %x : i32
  vector.print
  %low, %high = arith.mulsi_extended %sum, %x : i32
  vector.print
  %both:2 = "arith.mului_extended"(%low, %high) : (i32, i32) -> (i32, i32)
  vector.print
  %again = call @results_follow(%both#1) : (i32) -> i32
  // An operand may still stand on the next line, however often the op was read without one.
  vector.print
    %again : i32
  return
    %again : i32
}
