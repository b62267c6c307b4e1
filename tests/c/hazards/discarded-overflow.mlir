// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR adds signed integers.
// DRIVER: void f(int32_t, int32_t *);
// DRIVER: int main(void) { int32_t m[2]; f(INT32_MAX, m); printf("%d %d", m[0], m[1]); }
// PRINTS: 2147483647 1

// The sum is poison for the greatest number, and the selects discard it. The product of two bytes cannot overflow.
func.func @f(%a: i32, %m: memref<2xi32>) {
  %one = arith.constant 1 : i32
  %max = arith.constant 2147483647 : i32
  %z = arith.constant 0 : index
  %o = arith.constant 1 : index
  %s = arith.addi %a, %one overflow<nsw> : i32
  %c = arith.cmpi eq, %a, %max : i32
  %r = arith.select %c, %max, %s : i32
  %q = arith.select %c, %one, %s : i32
  memref.store %r, %m[%z] : memref<2xi32>
  memref.store %q, %m[%o] : memref<2xi32>
  return
}

func.func @small(%a: i8) -> i32 {
  %wide = arith.extsi %a : i8 to i32
  %square = arith.muli %wide, %wide overflow<nsw> : i32
  return %square : i32
}
