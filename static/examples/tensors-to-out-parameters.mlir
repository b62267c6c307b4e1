// A dense layer on tensors becomes a function that fills its caller's buffer, and frees its own.
func.func @layer(%x: tensor<2x3xf32>, %weights: tensor<3x2xf32>, %more: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<2x2xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<2x2xf32>) -> tensor<2x2xf32>
  %hidden = linalg.matmul ins(%x, %weights : tensor<2x3xf32>, tensor<3x2xf32>)
                          outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  %active = arith.maximumf %hidden, %zeros : tensor<2x2xf32>
  %out = linalg.matmul ins(%active, %more : tensor<2x2xf32>, tensor<2x2xf32>)
                       outs(%zeros : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %out : tensor<2x2xf32>
}
