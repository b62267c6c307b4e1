// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries --check

func.func @in_place(%t: tensor<8xf32>, %pad: f32) -> tensor<8xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = vector.transfer_read %t[%c0], %pad : tensor<8xf32>, vector<4xf32>
  %1 = vector.transfer_write %0, %t[%c4] : vector<4xf32>, tensor<8xf32>
  return %1 : tensor<8xf32>
}

// The old tensor is read afterwards. Only the write that keeps some of its elements needs a copy of them.
func.func @conflicts(%t: tensor<4xf32>, %v: vector<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32>
  %1 = vector.transfer_write %v, %t[%c1] : vector<4xf32>, tensor<4xf32>
  %2 = tensor.extract %t[%c1] : tensor<4xf32>
  return %0, %1, %2 : tensor<4xf32>, tensor<4xf32>, f32
}

func.func @masked(%t: tensor<4xf32>, %pad: f32, %mask: vector<4xi1>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.mask %mask { vector.transfer_read %t[%c1], %pad : tensor<4xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  %1 = vector.mask %mask { vector.transfer_write %0, %t[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
  return %1 : tensor<4xf32>
}

func.func @indexed(%t: tensor<4xf32>, %mask: vector<2xi1>, %old: vector<2xf32>) -> tensor<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %at = arith.constant dense<[2, 0]> : vector<2xi32>
  %0 = vector.gather %t[%c0] [%at], %mask, %old : tensor<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %1 = vector.scatter %t[%c1] [%at], %mask, %0 : tensor<4xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> -> tensor<4xf32>
  return %1 : tensor<4xf32>
}
