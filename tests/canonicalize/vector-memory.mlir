// RUN: backview %s --canonicalize

func.func @masks(%n: index) -> (vector<2x4xi1>, vector<4xi1>, vector<4xi1>, vector<4x2xi1>, vector<2xi1>, vector<2xi1>) {
  %one = arith.constant 1 : index
  %nine = arith.constant 9 : index
  %0 = vector.create_mask %nine, %nine : vector<2x4xi1>
  %rows = vector.create_mask %one, %n : vector<2x4xi1>
  %1 = vector.extract %rows[0] : vector<4xi1> from vector<2x4xi1>
  %2 = vector.extract %rows[1] : vector<4xi1> from vector<2x4xi1>
  %3 = vector.transpose %rows, [1, 0] : vector<2x4xi1> to vector<4x2xi1>
  %three = vector.constant_mask [3] : vector<4xi1>
  %4 = vector.extract_strided_slice %three {offsets = [2], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>
  %column = vector.create_mask %n, %one : vector<2x1xi1>
  %5 = vector.shape_cast %column : vector<2x1xi1> to vector<2xi1>
  return %0, %1, %2, %3, %4, %5 : vector<2x4xi1>, vector<4xi1>, vector<4xi1>, vector<4x2xi1>, vector<2xi1>, vector<2xi1>
}

func.func @known_masks(%b: memref<8xf32>, %v: vector<4xf32>, %m: vector<4xi1>, %i: index) -> (vector<4xf32>, f32) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %steps = vector.step : vector<4xindex>
  %0 = vector.maskedload %b[%i], %all, %v : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i], %none, %v : memref<8xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %b[%i] [%steps], %m, %v : memref<8xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  vector.transfer_write %v, %b[%i], %all : vector<4xf32>, memref<8xf32>
  %1 = vector.mask %all { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0, %1 : vector<4xf32>, f32
}

func.func @bounds(%b: memref<4x8xf32>, %x: f32) -> vector<4x4xf32> {
  %two = arith.constant 2 : index
  %cast = memref.cast %b : memref<4x8xf32> to memref<?x?xf32>
  %0 = vector.transfer_read %cast[%two, %two], %x : memref<?x?xf32>, vector<4x4xf32>
  return %0 : vector<4x4xf32>
}

func.func @reads(%t: tensor<8xf32>, %v: vector<4xf32>, %u: vector<4xf32>, %x: f32) -> (vector<4xf32>, vector<4x2xf32>) {
  %zero = arith.constant 0 : index
  %four = arith.constant 4 : index
  %a = vector.transfer_write %v, %t[%zero] : vector<4xf32>, tensor<8xf32>
  %b = vector.transfer_write %u, %a[%four] : vector<4xf32>, tensor<8xf32>
  %0 = vector.transfer_read %b[%zero], %x : tensor<8xf32>, vector<4xf32>
  %1 = vector.transfer_read %a[%zero], %x {permutation_map = affine_map<(i) -> (i, 0)>} : tensor<8xf32>, vector<4x2xf32>
  return %0, %1 : vector<4xf32>, vector<4x2xf32>
}

func.func @writes(%t: tensor<8xf32>, %v: vector<4xf32>, %u: vector<4xf32>, %x: f32, %i: index) -> tensor<8xf32> {
  %a = vector.transfer_read %t[%i], %x : tensor<8xf32>, vector<4xf32>
  %b = vector.transfer_write %a, %t[%i] : vector<4xf32>, tensor<8xf32>
  %c = vector.transfer_write %v, %b[%i] : vector<4xf32>, tensor<8xf32>
  %0 = vector.transfer_write %u, %c[%i] : vector<4xf32>, tensor<8xf32>
  return %0 : tensor<8xf32>
}
