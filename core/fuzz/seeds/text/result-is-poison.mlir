// RUN: backview %s --add-out-parameter
func.func @f(%a: memref<4xi8>, %at: index) -> memref<2xi8, strided<[1], offset: ?>> {
  %part = memref.subview %a[%at] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  return %part : memref<2xi8, strided<[1], offset: ?>>
}
