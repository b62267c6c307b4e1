// RUN: backview %s --fold-memref-alias-ops
// RUN: backview %s --fold-memref-alias-ops --check
// DIFFERS: MLIR also folds a load whose rows lie apart in the source, which then reads other rows.

!box = memref<2x4xi32, strided<[8, 1], offset: 10>>
!apart = memref<2x4xi32, strided<[16, 1]>>
!column = memref<4xi32, strided<[8], offset: 3>>

func.func @folded(%m: memref<4x8xi32>, %pad: i32, %mask: vector<4xi1>) -> (vector<2x4xi32>, vector<4xi32>) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %box = memref.subview %m[1, 2] [2, 4] [1, 1] : memref<4x8xi32> to !box
  %column = memref.subview %m[0, 3] [4, 1] [1, 1] : memref<4x8xi32> to !column
  %flat = memref.collapse_shape %m [[0, 1]] : memref<4x8xi32> into memref<32xi32>
  %0 = vector.load %box[%c0, %c0] : !box, vector<2x4xi32>
  %1 = vector.transfer_read %column[%c0], %pad {in_bounds = [true]} : !column, vector<4xi32>
  vector.maskedstore %flat[%c9], %mask, %1 : memref<32xi32>, vector<4xi1>, vector<4xi32>
  vector.store %1, %box[%c0, %c0] : !box, vector<4xi32>
  return %0, %1 : vector<2x4xi32>, vector<4xi32>
}

func.func @kept(%m: memref<4x8xi32>, %pad: i32) -> (vector<2x4xi32>, vector<8xi32>) {
  %c0 = arith.constant 0 : index
  %apart = memref.subview %m[0, 0] [2, 4] [2, 1] : memref<4x8xi32> to !apart
  %0 = vector.load %apart[%c0, %c0] : !apart, vector<2x4xi32>
  %1 = vector.transfer_read %apart[%c0, %c0], %pad : !apart, vector<8xi32>
  return %0, %1 : vector<2x4xi32>, vector<8xi32>
}
