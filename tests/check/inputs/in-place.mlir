// The argument is written, and is the result.
func.func @update(%t: memref<2xi32>, %k: memref<2xi32>) -> (memref<2xi32>, i32) {
  %c1 = arith.constant 1 : index
  %new = memref.load %k[%c1] : memref<2xi32>
  %old = memref.load %t[%c1] : memref<2xi32>
  memref.store %new, %t[%c1] : memref<2xi32>
  return %t, %old : memref<2xi32>, i32
}
