// RUN: backview %s --convert-linalg-to-affine-loops
// DIFFERS: MLIR makes an `affine.for` whose bound is no valid symbol.

func.func @growing(%n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %m = memref.alloca(%i) : memref<?xf32>
    linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
  }
  return
}
