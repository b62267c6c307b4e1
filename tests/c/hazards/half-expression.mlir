// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR prints no casts.
// DRIVER: _Float16 f(_Float16, _Float16), tenth(_Float16);
// DRIVER: int main(void) { printf("%g %g", (double)f(2048, 1), (double)tenth(7)); }
// PRINTS: 0 0.699707

// C computes in `float`, so each `f16` inside an expression must be rounded by a cast. So must a literal.
func.func @f(%a: f16, %b: f16) -> f16 {
  %0 = arith.addf %a, %b : f16
  %1 = arith.subf %0, %a : f16
  return %1 : f16
}

func.func @tenth(%a: f16) -> f16 {
  %tenth = arith.constant 0.1 : f16
  %0 = arith.mulf %a, %tenth : f16
  return %0 : f16
}
