// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR uses `%` as it is.
// DRIVER: int32_t f(int32_t, int32_t);
// DRIVER: size_t of_index(size_t, size_t);
// DRIVER: int main(void) { printf("%d %d %zu", f(INT32_MIN, -1), f(-7, 4), of_index(INT64_MIN, -1)); }
// PRINTS: 0 -3 0

// C's `%` overflows on the least number and -1. A divisor that cannot be -1 needs no test.
func.func @f(%a: i32, %b: i32) -> i32 {
  %r = arith.remsi %a, %b : i32
  return %r : i32
}

func.func @of_index(%a: index, %b: index) -> index {
  %r = arith.remsi %a, %b : index
  return %r : index
}

func.func @by_ten(%a: i32) -> i32 {
  %ten = arith.constant 10 : i32
  %r = arith.remsi %a, %ten : i32
  return %r : i32
}
