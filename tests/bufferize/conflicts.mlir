// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only print-conflicts"

func.func @f(%t: tensor<8xf32>, %i: index, %x: f32) -> (tensor<8xf32>, tensor<8xf32>, f32) {
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  %a = tensor.insert %x into %zeros[%i] : tensor<8xf32>
  %b = tensor.insert %x into %t[%i] : tensor<8xf32>
  %old = tensor.extract %t[%i] : tensor<8xf32>
  return %a, %b, %old : tensor<8xf32>, tensor<8xf32>, f32
}
