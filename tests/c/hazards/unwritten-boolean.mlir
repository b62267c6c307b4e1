// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR leaves the array as it finds it.
// DRIVER: bool f(size_t, bool);
// DRIVER: __attribute__((noinline)) static void soil(void) { volatile char stack[512]; for (int i = 0; i < 512; i++) stack[i] = 7; }
// DRIVER: int main(void) { soil(); printf("%d", f(3, false)); }
// PRINTS: 0

// A bit that nothing wrote may be loaded and discarded. C may not read a `bool` that holds another number.
func.func @f(%at: index, %wanted: i1) -> i1 {
  %c0 = arith.constant 0 : index
  %bits = memref.alloca() : memref<64xi1>
  memref.store %wanted, %bits[%c0] : memref<64xi1>
  %bit = memref.load %bits[%at] : memref<64xi1>
  %0 = arith.select %wanted, %bit, %wanted : i1
  return %0 : i1
}
