// RUN: backview %s --one-shot-bufferize
// RUN: backview %s --one-shot-bufferize="unknown-type-conversion=identity-layout-map buffer-alignment=0"
// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries function-boundary-type-conversion=fully-dynamic-layout-map"
// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries copy-before-write"
// RUN: backview %s --one-shot-bufferize="dialect-filter=linalg,bufferization"
// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only"
// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only analysis-heuristic=top-down"
// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries test-analysis-only analysis-heuristic=bottom-up-from-terminators"

func.func @f(%t: tensor<8xf32>, %kept: tensor<4xf32> {bufferization.writable = false}, %i: index, %x: f32)
    -> (tensor<4xf32>, tensor<8xf32>, tensor<4xf32>) {
  %half = tensor.extract_slice %t[%i] [4] [1] : tensor<8xf32> to tensor<4xf32>
  %whole = tensor.insert %x into %t[%i] : tensor<8xf32>
  %sum = linalg.add ins(%half, %kept : tensor<4xf32>, tensor<4xf32>) outs(%kept : tensor<4xf32>) -> tensor<4xf32>
  return %half, %whole, %sum : tensor<4xf32>, tensor<8xf32>, tensor<4xf32>
}
