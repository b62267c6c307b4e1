// RUN: backview %s --add-out-parameter --check

// For some offsets the view lies outside its source. Only the others count.
func.func @window(%m: memref<4xi32>, %at: index) -> memref<2xi32, strided<[1], offset: ?>> {
  %view = memref.subview %m[%at] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  return %view : memref<2xi32, strided<[1], offset: ?>>
}
