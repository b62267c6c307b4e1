// RUN: backview %s --expand-strided-metadata --check
// DIFFERS: MLIR crashes on two dynamic sizes in a group, and takes the stride of a dynamic size that is 1.

memref.global "private" constant @numbers : memref<6xi64> = dense<[1, 2, 3, 4, 5, 6]>

func.func private @matrix(%rows: index, %columns: index) -> memref<?x?xi64> {
  %numbers = memref.get_global @numbers : memref<6xi64>
  %list = memref.cast %numbers : memref<6xi64> to memref<?xi64>
  %matrix = memref.expand_shape %list [[0, 1]] output_shape [%rows, %columns] : memref<?xi64> into memref<?x?xi64>
  return %matrix : memref<?x?xi64>
}

func.func private @second_of_columns(%m: memref<?x?xi64>, %width: index) -> i64 {
  %c1 = arith.constant 1 : index
  %columns = memref.subview %m[0, 0] [2, %width] [1, 1] : memref<?x?xi64> to memref<2x?xi64, strided<[?, 1]>>
  %flat = memref.collapse_shape %columns [[0, 1]] : memref<2x?xi64, strided<[?, 1]>> into memref<?xi64, strided<[?]>>
  %second = memref.load %flat[%c1] : memref<?xi64, strided<[?]>>
  return %second : i64
}

// Gives 5, 4 and 2.
func.func @main() -> (i64, i64, i64) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %m = call @matrix(%c2, %c3) : (index, index) -> memref<?x?xi64>
  %middle = memref.load %m[%c1, %c1] : memref<?x?xi64>
  %below = call @second_of_columns(%m, %c1) : (memref<?x?xi64>, index) -> i64
  %beside = call @second_of_columns(%m, %c3) : (memref<?x?xi64>, index) -> i64
  return %middle, %below, %beside : i64, i64, i64
}

// MLIR uses the loops' indices as symbols here, and fails to verify.
func.func @views_in_loops(%m: memref<64xi64>) {
  affine.for %i = 1 to 3 {
    affine.for %j = 1 to 3 {
      %outer = memref.subview %m[%i] [8] [%i] : memref<64xi64> to memref<8xi64, strided<[?], offset: ?>>
      %inner = memref.subview %outer[%j] [2] [%j] : memref<8xi64, strided<[?], offset: ?>> to memref<2xi64, strided<[?], offset: ?>>
      %x = affine.load %inner[1] : memref<2xi64, strided<[?], offset: ?>>
      affine.store %x, %inner[0] : memref<2xi64, strided<[?], offset: ?>>
    }
  }
  return
}
