// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR converts no `fma`.
// DRIVER: _Float16 f(_Float16, _Float16, _Float16);
// DRIVER: int main(void) { printf("%g", (double)f(3, 683, 0x1p-24)); }
// PRINTS: 2050

// The exact result is just above a tie of `f16`. Rounded to a `float` first, it would be that tie, and go down.
func.func @f(%a: f16, %b: f16, %c: f16) -> f16 {
  %0 = math.fma %a, %b, %c : f16
  return %0 : f16
}
