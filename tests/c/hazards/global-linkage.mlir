// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR defines the first, and only declares the second.
// DRIVER: int32_t outside[1] = {5};
// DRIVER: extern int32_t inside[1];
// DRIVER: void f(void);
// DRIVER: int main(void) { f(); printf("%d", inside[0]); }
// PRINTS: 5

// A global without a value is defined elsewhere, even a private one. An uninitialized one is defined here.
memref.global "private" @outside : memref<1xi32>
memref.global @inside : memref<1xi32> = uninitialized

func.func @f() {
  %from = memref.get_global @outside : memref<1xi32>
  %to = memref.get_global @inside : memref<1xi32>
  memref.copy %from, %to : memref<1xi32> to memref<1xi32>
  return
}
