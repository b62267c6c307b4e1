// RUN: backview %s --inline
// DIFFERS: MLIR inlines the call, and then refuses its own output, in which the subscript is not affine.

func.func private @store(%m: memref<64xf32>, %i: index, %x: f32) {
  affine.store %x, %m[%i] : memref<64xf32>
  return
}

func.func @squares(%m: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    %square = arith.muli %i, %i : index
    func.call @store(%m, %square, %x) : (memref<64xf32>, index, f32) -> ()
  }
  return
}
