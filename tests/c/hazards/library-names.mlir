// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR prints each name as it is.
// DRIVER: float f(float);
// DRIVER: float twice(float x) __asm__("exp");
// DRIVER: float twice(float x) { return 2 * x; }
// DRIVER: int main(void) { printf("%g", f(16)); }
// PRINTS: 12

// What the file defines under a name of the library gets an underscore. What it only declares keeps its symbol.
memref.global "private" constant @M_PI : memref<f32> = dense<4.0>
memref.global "private" @__attribute__ : memref<1xi8> = dense<0>
func.func private @exp(f32) -> f32

func.func private @strdup(%x: f32) -> f32 {
  %0 = math.sqrt %x : f32
  return %0 : f32
}

func.func private @SIZE_MAX(%x: f32) -> f32 {
  %global = memref.get_global @M_PI : memref<f32>
  %four = memref.load %global[] : memref<f32>
  %0 = arith.addf %x, %four : f32
  return %0 : f32
}

func.func @f(%x: f32) -> f32 {
  %0 = call @strdup(%x) : (f32) -> f32
  %1 = call @exp(%0) : (f32) -> f32
  %2 = call @SIZE_MAX(%1) : (f32) -> f32
  return %2 : f32
}
