// RUN: backview %s --lower-affine --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --lower-affine --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR counts in a `size_t`.
// DRIVER: void f(size_t, int32_t *);
// DRIVER: int main(void) { int32_t m[8] = {0}; f(0, m); printf("%d ", m[0]); f(2, m); printf("%d %d", m[0], m[1]); }
// PRINTS: 0 1 0

// For n = 0 the upper bound is -1, and there is no round.
func.func @f(%n: index, %m: memref<8xi32>) {
  %v = arith.constant 1 : i32
  affine.for %i = 0 to affine_map<()[s0] -> (s0 - 1)>()[%n] {
    affine.store %v, %m[%i] : memref<8xi32>
  }
  return
}
