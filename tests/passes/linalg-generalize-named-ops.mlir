// RUN: backview %s --linalg-generalize-named-ops

func.func @named(%a: tensor<2x3xi8>, %b: tensor<3x2xi8>, %c: tensor<2x2xi32>, %m: memref<4xf32>, %x: f32) -> (tensor<2x2xi32>, tensor<3x2xi8>) {
  linalg.fill ins(%x : f32) outs(%m : memref<4xf32>)
  %product = linalg.matmul ins(%a, %b : tensor<2x3xi8>, tensor<3x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  %turned = linalg.transpose ins(%a : tensor<2x3xi8>) outs(%b : tensor<3x2xi8>) permutation = [1, 0]
  return %product, %turned : tensor<2x2xi32>, tensor<3x2xi8>
}
