// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries
// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries --check
// DIFFERS: MLIR gathers across the gaps between the rows of a slice, and refuses to copy for a masked write.

func.func @across_rows(%t: tensor<4x4xi32>, %mask: vector<2xi1>, %old: vector<2xi32>) -> (vector<2xi32>, tensor<2x2xi32>) {
  %c0 = arith.constant 0 : index
  %at = arith.constant dense<[3, 2]> : vector<2xi32>
  %slice = tensor.extract_slice %t[1, 1] [2, 2] [1, 1] : tensor<4x4xi32> to tensor<2x2xi32>
  %0 = vector.gather %slice[%c0, %c0] [%at], %mask, %old : tensor<2x2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> into vector<2xi32>
  %1 = vector.scatter %slice[%c0, %c0] [%at], %mask, %old : tensor<2x2xi32>, vector<2xi32>, vector<2xi1>, vector<2xi32> -> tensor<2x2xi32>
  return %0, %1 : vector<2xi32>, tensor<2x2xi32>
}

func.func @masked_conflict(%t: tensor<4xi32>, %v: vector<4xi32>, %mask: vector<4xi1>) -> (tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.mask %mask { vector.transfer_write %v, %t[%c0] : vector<4xi32>, tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  %1 = vector.mask %mask { vector.yield %t : tensor<4xi32> } : vector<4xi1> -> tensor<4xi32>
  return %0, %1 : tensor<4xi32>, tensor<4xi32>
}
