// RUN: backview %s --split-input-file
// DIFFERS: MLIR 22 no longer reads these spellings.

func.func @crossings(%m: memref<4xf32>, %any: memref<*xf32>) -> (memref<4xf32>, memref<4xf32>, tensor<*xf32>) {
  %t = bufferization.to_tensor %m restrict writable : memref<4xf32>
  %u = bufferization.to_tensor %any : memref<*xf32>
  %a = bufferization.to_memref %t read_only : memref<4xf32>
  %b = bufferization.to_memref %t : tensor<4xf32> to memref<4xf32>
  return %a, %b, %u : memref<4xf32>, memref<4xf32>, tensor<*xf32>
}

// -----

func.func @elementwise(%a: tensor<4xf32>, %s: f32, %bytes: tensor<4xi8>) -> tensor<4xf32> {
  %0 = linalg.elemwise_unary ins(%a : tensor<4xf32>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>, tag} ins(%0, %s : tensor<4xf32>, f32) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %2 = linalg.elemwise_binary {cast = #linalg.type_fn<cast_unsigned>, fun = #linalg.binary_fn<sub>}
    ins(%1, %bytes : tensor<4xf32>, tensor<4xi8>) outs(%a : tensor<4xf32>) -> tensor<4xf32>
  %3 = "linalg.elemwise_unary"(%2, %a) <{fun = #linalg.unary_fn<log>, operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%in: f32, %out: f32):
    %log = math.log %in : f32
    linalg.yield %log : f32
  }) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %4 = linalg.map ins(%3 : tensor<4xf32>) outs(%a : tensor<4xf32>) (%in: f32) {
    %twice = arith.addf %in, %in : f32
    linalg.yield %twice : f32
  }
  return %4 : tensor<4xf32>
}

// -----

func.func @products(%a: memref<2x3xi8>, %b: memref<3x2xi8>, %c: memref<2x2xi32>, %x: memref<5x2x3xf32>, %y: memref<5x3x3xf32>, %z: memref<5x2x2xf32>) {
  linalg.matmul_unsigned ins(%a, %b : memref<2x3xi8>, memref<3x2xi8>) outs(%c : memref<2x2xi32>)
  linalg.matmul_transpose_a ins(%b, %b : memref<3x2xi8>, memref<3x2xi8>) outs(%c : memref<2x2xi32>)
  linalg.matmul_transpose_b ins(%a, %a : memref<2x3xi8>, memref<2x3xi8>) outs(%c : memref<2x2xi32>)
  linalg.batch_matmul_transpose_a ins(%x, %x : memref<5x2x3xf32>, memref<5x2x3xf32>) outs(%y : memref<5x3x3xf32>)
  linalg.batch_matmul_transpose_b ins(%x, %x : memref<5x2x3xf32>, memref<5x2x3xf32>) outs(%z : memref<5x2x2xf32>)
  return
}

// -----

func.func @views(%m: memref<?x6xf32>, %t: tensor<6xf32>, %offset: index) -> (memref<?x4x2x3xf32>, tensor<3x2xf32>, memref<4xf32>) {
  %0 = memref.expand_shape %m [[0, 1], [2, 3]] : memref<?x6xf32> into memref<?x4x2x3xf32>
  %1 = tensor.expand_shape %t [[0, 1]] : tensor<6xf32> into tensor<2x3xf32>
  %empty = tensor.empty() : tensor<3x2xf32>
  %2 = tensor.pack %t inner_dims_pos = [0] inner_tiles = [2] into %empty : tensor<6xf32> -> tensor<3x2xf32>
  %3 = memref.reinterpret_cast %m to offset: [%offset], sizes: [4], strides: [1] : memref<?x6xf32> to memref<4xf32>
  "memref.assume_alignment"(%m) <{alignment = 8 : i32}> : (memref<?x6xf32>) -> ()
  return %0, %2, %3 : memref<?x4x2x3xf32>, tensor<3x2xf32>, memref<4xf32>
}

// -----

func.func @scalars(%a: f32) -> f32 {
  %0 = arith.maxf %a, %a : f32
  %1 = emitc.call "sinf"(%0) {args = [0 : index]} : (f32) -> f32
  return %1 : f32
}

// -----

func.func @lanes(%x: f32, %i: i32, %j: index, %lone: vector<f32>) -> (vector<2xf32>, f32, index, index) {
  %0 = vector.splat %x : vector<4xf32>
  %1 = vector.extractelement %0[%i : i32] : vector<4xf32>
  %2 = vector.insertelement %1, %0[%j : index] : vector<4xf32>
  %3 = vector.extractelement %lone[] : vector<f32>
  %4 = "vector.shuffle"(%0, %2) <{mask = [0, 5]}> : (vector<4xf32>, vector<4xf32>) -> vector<2xf32>
  %5:2 = "affine.delinearize_index"(%j, %j, %j) : (index, index, index) -> (index, index)
  return %4, %3, %5#0, %5#1 : vector<2xf32>, f32, index, index
}
