// RUN: backview %s --convert-scf-to-cf --convert-to-llvm
func.func @strided(%m: memref<?x3xf32, strided<[?, ?], offset: ?>>, %x: f32) -> (memref<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : memref<?x3xf32, strided<[?, ?], offset: ?>>
  %column = memref.alloc(%rows) {alignment = 64} : memref<?xf32>
  scf.for %i = %c0 to %rows step %c1 {
    %old = memref.load %m[%i, %c1] : memref<?x3xf32, strided<[?, ?], offset: ?>>
    memref.store %old, %column[%i] : memref<?xf32>
    memref.store %x, %m[%i, %c1] : memref<?x3xf32, strided<[?, ?], offset: ?>>
  }
  return %column, %rows : memref<?xf32>, index
}

func.func @unranked(%u: memref<*xf32>, %m: memref<2x2xf32>) -> (index, memref<*xf32>) {
  %rank = memref.rank %u : memref<*xf32>
  %any = memref.cast %m : memref<2x2xf32> to memref<*xf32>
  return %rank, %any : index, memref<*xf32>
}

