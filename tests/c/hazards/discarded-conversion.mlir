// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR casts any float.
// DRIVER: int32_t to_signed(double);
// DRIVER: int8_t to_unsigned(_Float16);
// DRIVER: int main(void) {
// DRIVER:   to_signed(1e30), to_signed(0.0 / 0.0), to_unsigned(-5), to_unsigned(1.0 / 0.0);
// DRIVER:   printf("%d %d %d %d", to_signed(-2147483648.5), to_signed(2147483647.5), to_unsigned(-0.5), to_unsigned(255.5));
// DRIVER: }
// PRINTS: -2147483648 2147483647 0 -1

// A float that does not fit gives poison, which a caller may discard. One just below the least integer fits.
func.func @to_signed(%x: f64) -> i32 {
  %0 = arith.fptosi %x : f64 to i32
  return %0 : i32
}

func.func @to_unsigned(%x: f16) -> i8 {
  %0 = arith.fptoui %x : f16 to i8
  return %0 : i8
}
