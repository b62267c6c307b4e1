// A size that one operand states holds for every dimension along the same loop, so each `?` here becomes a number.
func.func @product(%a: tensor<2x3xi32>, %b: tensor<?x4xi32>) -> tensor<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %left = tensor.cast %a : tensor<2x3xi32> to tensor<?x?xi32>
  %rows = tensor.dim %left, %c0 : tensor<?x?xi32>
  %columns = tensor.dim %b, %c1 : tensor<?x4xi32>
  %empty = tensor.empty(%rows, %columns) : tensor<?x?xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%empty : tensor<?x?xi32>) -> tensor<?x?xi32>
  %product = linalg.matmul ins(%left, %b : tensor<?x?xi32>, tensor<?x4xi32>) outs(%zeros : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %product : tensor<?x?xi32>
}
