// RUN: backview %s --convert-scf-to-cf --convert-to-llvm --what-is-left
// RUN: backview %s --convert-scf-to-cf --convert-to-llvm --complete-to-llvm --check
func.func @clear(%cells: memref<4xi32>, %really: i1) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 4 {
    scf.if %really {
      affine.store %zero, %cells[%i] : memref<4xi32>
    }
  }
  return
}
