// RUN: backview %s --linalg-fuse-elementwise-ops

#same = affine_map<(i, j) -> (i, j)>
#turned = affine_map<(i, j) -> (j, i)>
#row = affine_map<(i, j) -> (i)>
#one = affine_map<(i) -> (i)>

func.func @chain(%a: tensor<3x2xindex>, %sums: tensor<2xindex>) -> tensor<2xindex> {
  %moved = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel", "parallel"]} ins(%a : tensor<3x2xindex>) outs(%a : tensor<3x2xindex>) {
  ^bb0(%in: index, %out: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %in, %i : index
    linalg.yield %sum : index
  } -> tensor<3x2xindex>
  %r = linalg.generic {indexing_maps = [#turned, #turned, #row], iterator_types = ["parallel", "reduction"]}
      ins(%a, %moved : tensor<3x2xindex>, tensor<3x2xindex>) outs(%sums : tensor<2xindex>) {
  ^bb0(%x: index, %y: index, %out: index):
    %product = arith.muli %x, %y : index
    %sum = arith.addi %out, %product : index
    linalg.yield %sum : index
  } -> tensor<2xindex>
  return %r : tensor<2xindex>
}

func.func @idle_operands(%a: tensor<2xi8>, %b: tensor<2xi8>, %x: i8) -> tensor<2xi8> {
  %full = linalg.fill ins(%x : i8) outs(%a : tensor<2xi8>) -> tensor<2xi8>
  %threes = arith.constant dense<3> : tensor<2xi8>
  %r:2 = linalg.generic {indexing_maps = [#one, #one, #one, #one], iterator_types = ["parallel"]}
      ins(%full, %threes : tensor<2xi8>, tensor<2xi8>) outs(%a, %b : tensor<2xi8>, tensor<2xi8>) {
  ^bb0(%f: i8, %c: i8, %out: i8, %total: i8):
    %product = arith.muli %f, %c : i8
    %more = arith.addi %total, %f : i8
    linalg.yield %product, %more : i8, i8
  } -> (tensor<2xi8>, tensor<2xi8>)
  return %r#0 : tensor<2xi8>
}

func.func @constant(%room: tensor<3x2xi8>) -> tensor<3x2xi8> {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi8>
  %r = linalg.transpose ins(%table : tensor<2x3xi8>) outs(%room : tensor<3x2xi8>) permutation = [1, 0]
  return %r : tensor<3x2xi8>
}

func.func @collapsed_input(%a: tensor<2x3xindex>, %b: tensor<6xindex>) -> tensor<6xindex> {
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xindex> into tensor<6xindex>
  %r = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]} ins(%flat : tensor<6xindex>) outs(%b : tensor<6xindex>) {
  ^bb0(%in: index, %out: index):
    %i = linalg.index 0 : index
    %product = arith.muli %in, %i : index
    %sum = arith.addi %out, %product : index
    linalg.yield %sum : index
  } -> tensor<6xindex>
  return %r : tensor<6xindex>
}

func.func @expanded_result(%a: tensor<2x?xi8>, %b: tensor<?x2xi8>, %n: index) -> tensor<?x2x2xi8> {
  %turned = linalg.transpose ins(%a : tensor<2x?xi8>) outs(%b : tensor<?x2xi8>) permutation = [1, 0]
  %late = arith.addi %n, %n : index
  %r = tensor.expand_shape %turned [[0, 1], [2]] output_shape [%late, 2, 2] : tensor<?x2xi8> into tensor<?x2x2xi8>
  return %r : tensor<?x2x2xi8>
}

func.func @reshapes_move(%a: tensor<2x3x4xi8>, %b: tensor<6x4xi8>, %x: i8) -> (tensor<6x5xi8>, tensor<2x3x5xi8>, tensor<6x2x2xi8>) {
  %rows = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x4xi8> into tensor<6x4xi8>
  %wider = tensor.pad %rows low[0, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : i8 } : tensor<6x4xi8> to tensor<6x5xi8>
  %padded = tensor.pad %b low[0, 1] high[0, 0] { ^bb0(%i: index, %j: index): tensor.yield %x : i8 } : tensor<6x4xi8> to tensor<6x5xi8>
  %deeper = tensor.expand_shape %padded [[0, 1], [2]] output_shape [2, 3, 5] : tensor<6x5xi8> into tensor<2x3x5xi8>
  %joined = tensor.collapse_shape %a [[0, 1], [2]] : tensor<2x3x4xi8> into tensor<6x4xi8>
  %split = tensor.expand_shape %joined [[0], [1, 2]] output_shape [6, 2, 2] : tensor<6x4xi8> into tensor<6x2x2xi8>
  return %wider, %deeper, %split : tensor<6x5xi8>, tensor<2x3x5xi8>, tensor<6x2x2xi8>
}
