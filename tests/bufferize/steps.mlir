// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map" --print-steps --split-input-file

// The read can move up, together with the index that it needs.
func.func @another_order(%t: tensor<4xf32>, %i: index, %x: f32) -> (tensor<4xf32>, f32) {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %j = arith.addi %i, %i : index
  %old = tensor.extract %t[%j] : tensor<4xf32>
  return %new, %old : tensor<4xf32>, f32
}

// -----

// The read depends on the write, so nothing is advised.
func.func @no_way_out(%t: tensor<4xindex>, %i: index) -> index {
  %new = tensor.insert %i into %t[%i] : tensor<4xindex>
  %j = tensor.extract %new[%i] : tensor<4xindex>
  %old = tensor.extract %t[%j] : tensor<4xindex>
  return %old : index
}

// -----

// The fill takes the buffer, though any other would do.
func.func @empty_destination(%t: tensor<4xf32>, %i: index, %x: f32) -> (tensor<4xf32>, tensor<4xf32>) {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  return %new, %filled : tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @read_only(%t: tensor<4xf32> {bufferization.writable = false}, %i: index, %x: f32) -> tensor<4xf32> {
  %new = tensor.insert %x into %t[%i] : tensor<4xf32>
  return %new : tensor<4xf32>
}
