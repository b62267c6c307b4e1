// The type leaves the stride open, but the code takes it to be 1.
func.func @update(%t: memref<2xi32, strided<[?]>>, %k: memref<2xi32>) -> (memref<2xi32>, i32) {
  %c1 = arith.constant 1 : index
  %new = memref.load %k[%c1] : memref<2xi32>
  %u = memref.reinterpret_cast %t to offset: [0], sizes: [2], strides: [1] : memref<2xi32, strided<[?]>> to memref<2xi32>
  %old = memref.load %u[%c1] : memref<2xi32>
  memref.store %new, %u[%c1] : memref<2xi32>
  return %u, %old : memref<2xi32>, i32
}
