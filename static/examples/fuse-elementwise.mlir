// Three ops on whole tensors become one loop nest, and the two tensors between them are never made.
func.func @scaled_sum(%a: tensor<2x3xf32>, %b: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %half = arith.constant dense<0.5> : tensor<2x3xf32>
  %sum = arith.addf %a, %b : tensor<2x3xf32>
  %mean = arith.mulf %sum, %half : tensor<2x3xf32>
  %size = math.absf %mean : tensor<2x3xf32>
  return %size : tensor<2x3xf32>
}
