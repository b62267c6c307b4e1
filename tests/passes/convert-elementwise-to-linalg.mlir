// RUN: backview %s --convert-elementwise-to-linalg

func.func @elementwise(%a: tensor<2x?xf32>, %b: tensor<2x?xf32>, %c: i1, %x: f32) -> (tensor<2x?xf32>, tensor<2x?xi1>, f32) {
  %sum = arith.addf %a, %b fastmath<fast> : tensor<2x?xf32>
  %less = arith.cmpf olt, %sum, %a : tensor<2x?xf32>
  %chosen = arith.select %c, %sum, %b : tensor<2x?xf32>
  %stays = math.exp %x : f32
  return %chosen, %less, %stays : tensor<2x?xf32>, tensor<2x?xi1>, f32
}

func.func @two_results(%a: tensor<i8>) -> (tensor<i8>, tensor<i1>) {
  %sum, %carry = arith.addui_extended %a, %a : tensor<i8>, tensor<i1>
  return %sum, %carry : tensor<i8>, tensor<i1>
}
