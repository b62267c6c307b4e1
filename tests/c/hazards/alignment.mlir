// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR converts no aligned local or global.
// DRIVER: void f(void);
// DRIVER: static int count;
// DRIVER: void use(float *buffer) { printf("%d", (int)((uintptr_t)buffer % (count++ < 2 ? 64 : 4))); }
// DRIVER: int main(void) { f(); }
// PRINTS: 000

// Each buffer is aligned as it asks. `aligned_alloc` takes only a multiple of the alignment as its size.
memref.global "private" @g : memref<4xf32> = dense<1.0> {alignment = 64}
func.func private @use(memref<4xf32>)
func.func @f() {
  %a = memref.alloca() {alignment = 64} : memref<4xf32>
  call @use(%a) : (memref<4xf32>) -> ()
  %g = memref.get_global @g : memref<4xf32>
  call @use(%g) : (memref<4xf32>) -> ()
  %h = memref.alloc() {alignment = 4} : memref<4xf32>
  call @use(%h) : (memref<4xf32>) -> ()
  memref.dealloc %h : memref<4xf32>
  return
}
