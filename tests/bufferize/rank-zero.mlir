// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries --execute
// DIFFERS: MLIR makes reshapes of buffers that do not verify

// A dynamic size that is paired with rank 0 is 1. Right: 7.
func.func private @there_and_back(%t: tensor<i32>, %n: index) -> tensor<i32> {
  %row = tensor.expand_shape %t [] output_shape [%n] : tensor<i32> into tensor<?xi32>
  %single = tensor.collapse_shape %row [] : tensor<?xi32> into tensor<i32>
  return %single : tensor<i32>
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %seven = arith.constant dense<7> : tensor<i32>
  %t = call @there_and_back(%seven, %c1) : (tensor<i32>, index) -> tensor<i32>
  %r = tensor.extract %t[] : tensor<i32>
  return %r : i32
}
