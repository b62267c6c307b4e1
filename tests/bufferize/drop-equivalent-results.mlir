// RUN: backview %s --drop-equivalent-buffer-results
// RUN: backview %s --drop-equivalent-buffer-results --check

func.func private @update(%m: memref<2xi32>, %x: i32) -> (memref<?xi32>, i32 {my.kept}) {
  %c0 = arith.constant 0 : index
  %old = memref.load %m[%c0] : memref<2xi32>
  memref.store %x, %m[%c0] : memref<2xi32>
  %cast = memref.cast %m : memref<2xi32> to memref<?xi32>
  return %cast, %old : memref<?xi32>, i32
}

// Callers elsewhere may rely on the signature of a public function.
func.func @caller(%m: memref<2xi32>, %x: i32) -> (memref<?xi32>, i32) {
  %r:2 = call @update(%m, %x) : (memref<2xi32>, i32) -> (memref<?xi32>, i32)
  return %r#0, %r#1 : memref<?xi32>, i32
}
