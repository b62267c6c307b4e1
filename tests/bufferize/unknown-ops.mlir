// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries allow-unknown-ops"

func.func @f(%t: tensor<8xf32>, %i: index, %x: f32) -> (tensor<8xf32>, tensor<8xf32>) {
  %a = tensor.insert %x into %t[%i] : tensor<8xf32>
  %b = "other.op"(%a) : (tensor<8xf32>) -> tensor<8xf32>
  %c = tensor.insert %x into %b[%i] : tensor<8xf32>
  return %b, %c : tensor<8xf32>, tensor<8xf32>
}
