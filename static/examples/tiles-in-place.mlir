// Each round takes out a tile, updates it and puts it back. All of that happens in one buffer.
func.func @square_tiles(%t: tensor<6xf32>) -> tensor<6xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %result = scf.for %i = %c0 to %c6 step %c2 iter_args(%whole = %t) -> tensor<6xf32> {
    %tile = tensor.extract_slice %whole[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %squares = linalg.square ins(%tile : tensor<2xf32>) outs(%tile : tensor<2xf32>) -> tensor<2xf32>
    %next = tensor.insert_slice %squares into %whole[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    scf.yield %next : tensor<6xf32>
  }
  return %result : tensor<6xf32>
}
