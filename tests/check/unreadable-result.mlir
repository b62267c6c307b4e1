// RUN: backview %s --add-out-parameter --check
// RUN: backview %s --convert-func-to-llvm --check

// For some offsets the view lies outside its source. Only the others count.
func.func @window(%m: memref<4xi32>, %at: index) -> memref<2xi32, strided<[1], offset: ?>> {
  %view = memref.subview %m[%at] [2] [1] : memref<4xi32> to memref<2xi32, strided<[1], offset: ?>>
  return %view : memref<2xi32, strided<[1], offset: ?>>
}

func.func @shifted(%bytes: memref<64xi8>, %shift: index) -> memref<f32> {
  %view = memref.view %bytes[%shift][] : memref<64xi8> to memref<f32>
  return %view : memref<f32>
}
