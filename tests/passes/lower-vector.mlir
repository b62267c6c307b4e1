// RUN: backview %s --lower-vector-mask --lower-vector-multi-reduction
// RUN: backview %s --lower-vector-mask --lower-vector-multi-reduction=lowering-strategy=inner-reduction
// RUN: backview %s --lower-vector-mask --lower-vector-multi-reduction --check
// DIFFERS: MLIR does not lower a read with a passthru value, and starts the rows from zeros.

func.func @masked_read(%m: memref<4xi32>, %pad: i32, %mask: vector<4xi1>, %old: vector<4xi32>) -> vector<4xi32> {
  %c1 = arith.constant 1 : index
  %0 = vector.mask %mask, %old { vector.transfer_read %m[%c1], %pad : memref<4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %0 : vector<4xi32>
}

func.func @column_sums(%v: vector<2x3xi32>, %acc: vector<3xi32>) -> vector<3xi32> {
  %0 = vector.multi_reduction <add>, %v, %acc [0] : vector<2x3xi32> to vector<3xi32>
  return %0 : vector<3xi32>
}
