// The result is left in a new argument.
func.func @update(%t: memref<2xi32>, %k: memref<2xi32>, %out: memref<2xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %new = memref.load %k[%c1] : memref<2xi32>
  %old = memref.load %t[%c1] : memref<2xi32>
  memref.copy %t, %out : memref<2xi32> to memref<2xi32>
  memref.store %new, %out[%c1] : memref<2xi32>
  return %old : i32
}
