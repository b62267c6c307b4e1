// RUN: backview %s --convert-vector-to-scf

func.func @masked_rows(%m: memref<?x?xf32>, %i: index, %pad: f32, %mask: vector<2x4xi1>) -> vector<2x4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad, %mask : memref<?x?xf32>, vector<2x4xf32>
  return %0 : vector<2x4xf32>
}

func.func @transposed(%m: memref<?x?xf32>, %i: index, %v: vector<2x4xf32>) {
  vector.transfer_write %v, %m[%i, %i] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x4xf32>, memref<?x?xf32>
  return
}

func.func @column(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %pad {permutation_map = affine_map<(i, j) -> (i)>} : memref<?x?xf32>, vector<4xf32>
  return %0 : vector<4xf32>
}

func.func @one_row_stays(%m: memref<?xf32>, %t: tensor<?x?xf32>, %i: index, %pad: f32) -> (vector<4xf32>, vector<2x4xf32>) {
  %0 = vector.transfer_read %m[%i], %pad : memref<?xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i, %i], %pad : tensor<?x?xf32>, vector<2x4xf32>
  return %0, %1 : vector<4xf32>, vector<2x4xf32>
}

func.func @print(%bits: vector<2x4xi1>, %scalable: vector<[4]xi4>) {
  vector.print %bits : vector<2x4xi1>
  vector.print %scalable : vector<[4]xi4>
  return
}
