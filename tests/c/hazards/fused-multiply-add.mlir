// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR prints no pragma.
// DRIVER: float g(float, float, float);
// DRIVER: void alternating(double *, double *);
// DRIVER: int main(void) {
// DRIVER:   double a[2] = {1 + 0x1p-30, 1 + 0x1p-30}, c[2] = {1 + 0x1p-29, -1 - 0x1p-29};
// DRIVER:   alternating(a, c);
// DRIVER:   printf("%g %g %g", g(1 + 0x1p-13f, 1 + 0x1p-13f, -1 - 0x1p-12f), c[0], c[1]);
// DRIVER: }
// PRINTS: 0 0 0

// Each product is rounded before it is added, also where the compiler would use vectors.
func.func @g(%a: f32, %b: f32, %c: f32) -> f32 {
  %p = arith.mulf %a, %b : f32
  %s = arith.addf %p, %c : f32
  return %s : f32
}

func.func @alternating(%a: memref<2xf64>, %c: memref<2xf64>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a0 = memref.load %a[%c0] : memref<2xf64>
  %a1 = memref.load %a[%c1] : memref<2xf64>
  %old0 = memref.load %c[%c0] : memref<2xf64>
  %old1 = memref.load %c[%c1] : memref<2xf64>
  %p0 = arith.mulf %a0, %a0 : f64
  %p1 = arith.mulf %a1, %a1 : f64
  %new0 = arith.subf %p0, %old0 : f64
  %new1 = arith.addf %p1, %old1 : f64
  memref.store %new0, %c[%c0] : memref<2xf64>
  memref.store %new1, %c[%c1] : memref<2xf64>
  return
}
