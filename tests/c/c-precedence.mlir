// RUN: backview %s --form-expressions --mlir-to-cpp

// The C computes a - (b - c), and converts the integer quotient (a - b) / c. MLIR 19 drops these parentheses.
func.func @p(%a: i32, %b: i32, %c: i32) -> (i32, f64) {
  %0 = emitc.sub %b, %c : (i32, i32) -> i32
  %1 = emitc.sub %a, %0 : (i32, i32) -> i32
  %2 = emitc.sub %a, %b : (i32, i32) -> i32
  %3 = emitc.div %2, %c : (i32, i32) -> i32
  %4 = emitc.cast %3 : i32 to f64
  return %1, %4 : i32, f64
}
