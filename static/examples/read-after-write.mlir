// The old element is read after the update, so the update needs a copy. Swap the two lines to avoid it.
func.func @exchange(%t: tensor<4xf32>, %new: f32) -> (tensor<4xf32>, f32) {
  %c1 = arith.constant 1 : index
  %updated = tensor.insert %new into %t[%c1] : tensor<4xf32>
  %old = tensor.extract %t[%c1] : tensor<4xf32>
  return %updated, %old : tensor<4xf32>, f32
}
