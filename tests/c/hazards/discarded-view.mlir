// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR converts no views.
// DRIVER: int32_t f(int32_t *, size_t);
// DRIVER: int main(void) { int32_t m[4] = {1, 2, 3, 4}; printf("%d %d", f(m, 2), f(m, (size_t)1 << 61)); }
// PRINTS: 3 0

// A view outside its source is never used here, but C may not even make such a pointer.
func.func private @first(%view: memref<1xi32, strided<[1], offset: ?>>, %is_inside: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i32
  %0 = scf.if %is_inside -> i32 {
    %element = memref.load %view[%c0] : memref<1xi32, strided<[1], offset: ?>>
    scf.yield %element : i32
  } else {
    scf.yield %zero : i32
  }
  return %0 : i32
}

func.func @f(%m: memref<4xi32>, %at: index) -> i32 {
  %c4 = arith.constant 4 : index
  %view = memref.subview %m[%at] [1] [1] : memref<4xi32> to memref<1xi32, strided<[1], offset: ?>>
  %is_inside = arith.cmpi ult, %at, %c4 : index
  %0 = call @first(%view, %is_inside) : (memref<1xi32, strided<[1], offset: ?>>, i1) -> i32
  return %0 : i32
}
