// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR converts no views.
// DRIVER: int32_t f(int32_t[2][2], size_t);
// DRIVER: int main(void) { int32_t m[2][2] = {{1, 2}, {3, 4}}; printf("%d", f(m, 3)); }
// PRINTS: 48

// A pointer may not leave the row that it was taken from. So a local or private buffer that is viewed has one dimension,
// and the pointer into an argument is converted from the whole array.
memref.global "private" constant @table : memref<2x2xi32> = dense<[[10, 20], [30, 40]]>

func.func @f(%m: memref<2x2xi32>, %at: index) -> i32 {
  %local = memref.alloca() : memref<2x2xi32>
  memref.copy %m, %local : memref<2x2xi32> to memref<2x2xi32>
  %table = memref.get_global @table : memref<2x2xi32>
  %flat_m = memref.collapse_shape %m [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %flat_local = memref.collapse_shape %local [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %flat_table = memref.collapse_shape %table [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  %0 = memref.load %flat_m[%at] : memref<4xi32>
  %1 = memref.load %flat_local[%at] : memref<4xi32>
  %2 = memref.load %flat_table[%at] : memref<4xi32>
  %3 = arith.addi %0, %1 : i32
  %4 = arith.addi %3, %2 : i32
  return %4 : i32
}
