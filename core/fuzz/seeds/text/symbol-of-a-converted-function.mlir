// RUN: backview %s --convert-to-emitc
func.func @f(%n: index, %m: memref<8xi8>, %x: i8) {
  affine.for %i = 0 to %n {
    affine.store %x, %m[%i] : memref<8xi8>
  }
  return
}
