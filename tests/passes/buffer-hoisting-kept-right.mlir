// RUN: backview %s --buffer-hoisting --buffer-loop-hoisting
// DIFFERS: MLIR hoists a buffer away from its free, and allocates with a size that may be negative.

func.func private @consume(%buffer: memref<2xf32>) {
  memref.dealloc %buffer : memref<2xf32>
  return
}

func.func @loop(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %freed = memref.alloc() : memref<2xf32>
    memref.dealloc %freed : memref<2xf32>
    %given = memref.alloc() : memref<2xf32>
    func.call @consume(%given) : (memref<2xf32>) -> ()
    %row = memref.alloc(%n) : memref<?xf32>
  }
  return
}
