// RUN: backview %s --run=structured
// RUN: backview %s --run=tiles
// RUN: backview %s --run=softmax
// RUN: backview %s --run=winograd_2_3
// RUN: backview %s --run=winograd_4_3
// RUN: backview %s --run=winograd_2_5
// RUN: backview %s --run=fitted
// RUN: not backview %s --run=product --arg='dense<1> : tensor<2x3xi32>' --arg='dense<1> : tensor<2x2xi32>'

func.func @structured() -> (tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>) {
  %a = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %product = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%a : tensor<2x2xi32>) -> tensor<2x2xi32>
  %turned = linalg.transpose ins(%product : tensor<2x2xi32>) outs(%product : tensor<2x2xi32>) permutation = [1, 0]
  %empty = tensor.empty() : tensor<2x2xi32>
  %spoiled = linalg.matmul ins(%a, %a : tensor<2x2xi32>, tensor<2x2xi32>) outs(%empty : tensor<2x2xi32>) -> tensor<2x2xi32>
  %zero = arith.constant 0 : i32
  %room = tensor.empty() : tensor<2xi32>
  %zeros = linalg.fill ins(%zero : i32) outs(%room : tensor<2xi32>) -> tensor<2xi32>
  %sums = linalg.reduce { arith.addi } ins(%a : tensor<2x2xi32>) outs(%zeros : tensor<2xi32>) dimensions = [1]
  return %a, %turned, %spoiled, %sums : tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2xi32>
}

func.func @tiles() -> (tensor<2x2x2xi32>, tensor<2x3xi32>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %zero = arith.constant 0 : i32
  %room = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %t padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %room : tensor<2x3xi32> -> tensor<2x2x2xi32>
  %plain = tensor.empty() : tensor<2x3xi32>
  %back = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
    into %plain : tensor<2x2x2xi32> -> tensor<2x3xi32>
  return %packed, %back : tensor<2x2x2xi32>, tensor<2x3xi32>
}

func.func @softmax() -> tensor<2x2xf32> {
  %t = arith.constant dense<[[1000.0, 1000.0], [0.0, -1000.0]]> : tensor<2x2xf32>
  %r = linalg.softmax dimension(1) ins(%t : tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// The sizes and indices of the generated input are chosen to fit the ops.
func.func @fitted(%t: tensor<?xi8>, %n: index, %tiles: tensor<?x3x2xi8>, %at: index) -> (tensor<?x3x2xi8>, tensor<2xi8>) {
  %rows = tensor.expand_shape %t [[0, 1]] output_shape [%n, 6] : tensor<?xi8> into tensor<?x6xi8>
  %packed = linalg.pack %rows inner_dims_pos = [1] inner_tiles = [2] into %tiles : tensor<?x6xi8> -> tensor<?x3x2xi8>
  %part = tensor.extract_slice %t[%at] [2] [9] : tensor<?xi8> to tensor<2xi8>
  return %packed, %part : tensor<?x3x2xi8>, tensor<2xi8>
}

func.func @product(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %r = linalg.matmul ins(%a, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

// Each of these gives how far the three steps are from the plain convolution, rounded to whole numbers.
func.func @winograd_2_3() -> tensor<8xi32> {
  %image = tensor.generate {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    %number = affine.apply affine_map<(h, w) -> ((h * 7 + w * 3) mod 11)>(%h, %w)
    %whole = arith.index_cast %number : index to i32
    %real = arith.sitofp %whole : i32 to f64
    tensor.yield %real : f64
  } : tensor<1x4x6x1xf64>
  %filter = tensor.extract_slice %image[0, 1, 2, 0] [1, 3, 3, 1] [1, 1, 1, 1] : tensor<1x4x6x1xf64> to tensor<1x3x3x1xf64>
  %start = arith.constant dense<5.0> : tensor<1x2x4x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x4x6x1xf64>, tensor<1x3x3x1xf64>) outs(%start : tensor<1x2x4x1xf64>) -> tensor<1x2x4x1xf64>
  %room = tensor.empty() : tensor<4x4x1x1xf64>
  %weights = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<1x3x3x1xf64>) outs(%room : tensor<4x4x1x1xf64>) -> tensor<4x4x1x1xf64>
  %more = tensor.empty() : tensor<4x4x1x2x1x1xf64>
  %tiles = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x4x6x1xf64>) outs(%more : tensor<4x4x1x2x1x1xf64>) -> tensor<4x4x1x2x1x1xf64>
  %spread = linalg.broadcast ins(%weights : tensor<4x4x1x1xf64>) outs(%more : tensor<4x4x1x2x1x1xf64>) dimensions = [2, 3]
  %products = arith.mulf %tiles, %spread : tensor<4x4x1x2x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_2_3) ins(%products : tensor<4x4x1x2x1x1xf64>) outs(%start : tensor<1x2x4x1xf64>) -> tensor<1x2x4x1xf64>
  %gap = arith.subf %plain, %fast : tensor<1x2x4x1xf64>
  %flat = tensor.collapse_shape %gap [[0, 1, 2, 3]] : tensor<1x2x4x1xf64> into tensor<8xf64>
  %r = arith.fptosi %flat : tensor<8xf64> to tensor<8xi32>
  return %r : tensor<8xi32>
}

func.func @winograd_4_3() -> tensor<32xi32> {
  %image = tensor.generate {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    %number = affine.apply affine_map<(h, w) -> ((h * 7 + w * 3) mod 11)>(%h, %w)
    %whole = arith.index_cast %number : index to i32
    %real = arith.sitofp %whole : i32 to f64
    tensor.yield %real : f64
  } : tensor<1x6x10x1xf64>
  %filter = tensor.extract_slice %image[0, 1, 2, 0] [1, 3, 3, 1] [1, 1, 1, 1] : tensor<1x6x10x1xf64> to tensor<1x3x3x1xf64>
  %start = arith.constant dense<5.0> : tensor<1x4x8x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x6x10x1xf64>, tensor<1x3x3x1xf64>) outs(%start : tensor<1x4x8x1xf64>) -> tensor<1x4x8x1xf64>
  %room = tensor.empty() : tensor<6x6x1x1xf64>
  %weights = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<1x3x3x1xf64>) outs(%room : tensor<6x6x1x1xf64>) -> tensor<6x6x1x1xf64>
  %more = tensor.empty() : tensor<6x6x1x2x1x1xf64>
  %tiles = linalg.winograd_input_transform fmr(F_4_3) ins(%image : tensor<1x6x10x1xf64>) outs(%more : tensor<6x6x1x2x1x1xf64>) -> tensor<6x6x1x2x1x1xf64>
  %spread = linalg.broadcast ins(%weights : tensor<6x6x1x1xf64>) outs(%more : tensor<6x6x1x2x1x1xf64>) dimensions = [2, 3]
  %products = arith.mulf %tiles, %spread : tensor<6x6x1x2x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_4_3) ins(%products : tensor<6x6x1x2x1x1xf64>) outs(%start : tensor<1x4x8x1xf64>) -> tensor<1x4x8x1xf64>
  %gap = arith.subf %plain, %fast : tensor<1x4x8x1xf64>
  %flat = tensor.collapse_shape %gap [[0, 1, 2, 3]] : tensor<1x4x8x1xf64> into tensor<32xf64>
  %r = arith.fptosi %flat : tensor<32xf64> to tensor<32xi32>
  return %r : tensor<32xi32>
}

func.func @winograd_2_5() -> tensor<8xi32> {
  %image = tensor.generate {
  ^bb0(%n: index, %h: index, %w: index, %c: index):
    %number = affine.apply affine_map<(h, w) -> ((h * 7 + w * 3) mod 11)>(%h, %w)
    %whole = arith.index_cast %number : index to i32
    %real = arith.sitofp %whole : i32 to f64
    tensor.yield %real : f64
  } : tensor<1x6x8x1xf64>
  %filter = tensor.extract_slice %image[0, 1, 2, 0] [1, 5, 5, 1] [1, 1, 1, 1] : tensor<1x6x8x1xf64> to tensor<1x5x5x1xf64>
  %start = arith.constant dense<5.0> : tensor<1x2x4x1xf64>
  %plain = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<1x6x8x1xf64>, tensor<1x5x5x1xf64>) outs(%start : tensor<1x2x4x1xf64>) -> tensor<1x2x4x1xf64>
  %room = tensor.empty() : tensor<6x6x1x1xf64>
  %weights = linalg.winograd_filter_transform fmr(F_2_5) ins(%filter : tensor<1x5x5x1xf64>) outs(%room : tensor<6x6x1x1xf64>) -> tensor<6x6x1x1xf64>
  %more = tensor.empty() : tensor<6x6x1x2x1x1xf64>
  %tiles = linalg.winograd_input_transform fmr(F_2_5) ins(%image : tensor<1x6x8x1xf64>) outs(%more : tensor<6x6x1x2x1x1xf64>) -> tensor<6x6x1x2x1x1xf64>
  %spread = linalg.broadcast ins(%weights : tensor<6x6x1x1xf64>) outs(%more : tensor<6x6x1x2x1x1xf64>) dimensions = [2, 3]
  %products = arith.mulf %tiles, %spread : tensor<6x6x1x2x1x1xf64>
  %fast = linalg.winograd_output_transform fmr(F_2_5) ins(%products : tensor<6x6x1x2x1x1xf64>) outs(%start : tensor<1x2x4x1xf64>) -> tensor<1x2x4x1xf64>
  %gap = arith.subf %plain, %fast : tensor<1x2x4x1xf64>
  %flat = tensor.collapse_shape %gap [[0, 1, 2, 3]] : tensor<1x2x4x1xf64> into tensor<8xf64>
  %r = arith.fptosi %flat : tensor<8xf64> to tensor<8xi32>
  return %r : tensor<8xi32>
}
