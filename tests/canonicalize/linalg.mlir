// RUN: backview %s --canonicalize

func.func @index_of_one_round(%out: memref<1x4xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      outs(%out : memref<1x4xindex>) {
  ^bb0(%old: index):
    %zero = linalg.index 0 : index
    %stays = linalg.index 1 : index
    %sum = arith.addi %stays, %zero : index
    linalg.yield %sum : index
  }
  return
}

func.func @cast_operand(%m: memref<4xf32>, %x: f32) {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  return
}

func.func @fills(%t: tensor<2x2xi8>, %u: tensor<2x2xi8>, %x: i8, %i: index)
    -> (i8, tensor<4xi8>, tensor<1x2x2xi8>, tensor<4x2xi8>, tensor<?x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x1x2xi8>) {
  %full = linalg.fill ins(%x : i8) outs(%t : tensor<2x2xi8>) -> tensor<2x2xi8>
  %element = tensor.extract %full[%i, %i] : tensor<2x2xi8>
  %flat = tensor.collapse_shape %full [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %deep = tensor.expand_shape %full [[0, 1], [2]] output_shape [1, 2, 2] : tensor<2x2xi8> into tensor<1x2x2xi8>
  %joined = tensor.concat dim(0) %full, %full : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<4x2xi8>
  %padded = tensor.pad %full low[%i, 0] high[1, 0] { ^bb0(%a: index, %b: index): tensor.yield %x : i8 } : tensor<2x2xi8> to tensor<?x2xi8>
  %copy = linalg.copy ins(%full : tensor<2x2xi8>) outs(%u : tensor<2x2xi8>) -> tensor<2x2xi8>
  %over = linalg.copy ins(%u : tensor<2x2xi8>) outs(%full : tensor<2x2xi8>) -> tensor<2x2xi8>
  %turned = linalg.transpose ins(%full : tensor<2x2xi8>) outs(%u : tensor<2x2xi8>) permutation = [1, 0]
  %room = tensor.empty() : tensor<2x1x2xi8>
  %packed = linalg.pack %full inner_dims_pos = [1] inner_tiles = [2] into %room : tensor<2x2xi8> -> tensor<2x1x2xi8>
  return %element, %flat, %deep, %joined, %padded, %copy, %over, %turned, %packed
    : i8, tensor<4xi8>, tensor<1x2x2xi8>, tensor<4x2xi8>, tensor<?x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<2x1x2xi8>
}

func.func @padding_that_is_there(%t: tensor<8xi8>, %p: tensor<2xi8>, %x: i8) -> tensor<8xi8> {
  %full = linalg.fill ins(%x : i8) outs(%t : tensor<8xi8>) -> tensor<8xi8>
  %apart = tensor.insert_slice %p into %full[0] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %padded = tensor.pad %p low[1] high[1] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<2xi8> to tensor<4xi8>
  %r = tensor.insert_slice %padded into %apart[3] [4] [1] : tensor<4xi8> into tensor<8xi8>
  return %r : tensor<8xi8>
}

func.func @copies(%t: tensor<2x3xi8>, %u: tensor<?x3xi8>, %v: tensor<3x2xi8>, %none: memref<0xi8>, %m: memref<2xi8>, %x: i8)
    -> (tensor<2x3xi8>, tensor<?x3xi8>, tensor<2x3xi8>) {
  linalg.fill ins(%x : i8) outs(%none : memref<0xi8>)
  linalg.copy ins(%m : memref<2xi8>) outs(%m : memref<2xi8>)
  %turned = linalg.transpose ins(%t : tensor<2x3xi8>) outs(%v : tensor<3x2xi8>) permutation = [1, 0]
  %room = tensor.empty() : tensor<2x3xi8>
  %back = linalg.transpose ins(%turned : tensor<3x2xi8>) outs(%room : tensor<2x3xi8>) permutation = [1, 0]
  %same = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%t : tensor<2x3xi8>) outs(%u : tensor<?x3xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<?x3xi8>
  %no_wider = linalg.broadcast ins(%t : tensor<2x3xi8>) outs(%room : tensor<2x3xi8>) dimensions = []
  return %back, %same, %no_wider : tensor<2x3xi8>, tensor<?x3xi8>, tensor<2x3xi8>
}

func.func @broadcasts(%t: tensor<2xi8>, %u: tensor<2x3xi8>, %wide: tensor<4x2x3xi8>, %turned: tensor<3x4x2xi8>) -> (tensor<4x2x3xi8>, tensor<3x4x2xi8>) {
  %once = linalg.broadcast ins(%t : tensor<2xi8>) outs(%u : tensor<2x3xi8>) dimensions = [1]
  %twice = linalg.broadcast ins(%once : tensor<2x3xi8>) outs(%wide : tensor<4x2x3xi8>) dimensions = [0]
  %spread = linalg.broadcast ins(%u : tensor<2x3xi8>) outs(%wide : tensor<4x2x3xi8>) dimensions = [0]
  %r = linalg.transpose ins(%spread : tensor<4x2x3xi8>) outs(%turned : tensor<3x4x2xi8>) permutation = [2, 0, 1]
  return %twice, %r : tensor<4x2x3xi8>, tensor<3x4x2xi8>
}

func.func @sizes_spread(%a: tensor<2x3xi8>, %b: tensor<?x?xi8>, %c: tensor<?x?xi8>) -> tensor<?x4xi8> {
  %open = tensor.cast %a : tensor<2x3xi8> to tensor<?x?xi8>
  %product = linalg.matmul ins(%open, %b : tensor<?x?xi8>, tensor<?x?xi8>) outs(%c : tensor<?x?xi8>) -> tensor<?x?xi8>
  %r = tensor.cast %product : tensor<?x?xi8> to tensor<?x4xi8>
  return %r : tensor<?x4xi8>
}

func.func @sizes_of_a_transpose(%a: tensor<2x3xi8>, %b: tensor<?x?xi8>) -> tensor<?x?xi8> {
  %open = tensor.cast %a : tensor<2x3xi8> to tensor<?x?xi8>
  %r = linalg.transpose ins(%open : tensor<?x?xi8>) outs(%b : tensor<?x?xi8>) permutation = [1, 0]
  return %r : tensor<?x?xi8>
}

func.func @aggregates(%t: tensor<4xf32>, %m: memref<4xf32>) -> tensor<?xf32> {
  %any = memref.cast %m : memref<4xf32> to memref<?xf32>
  linalg.softmax dimension(0) ins(%any : memref<?xf32>) outs(%any : memref<?xf32>)
  %open = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = linalg.softmax dimension(0) ins(%open : tensor<?xf32>) outs(%open : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @tiles_cancel(%t: tensor<4xi8>, %u: tensor<4xi8>, %p: tensor<2x2xi8>, %q: tensor<2x2xi8>, %x: i8)
    -> (tensor<4xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<4xi8>) {
  %packed = linalg.pack %t padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4xi8> -> tensor<2x2xi8>
  %back = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<2x2xi8> -> tensor<4xi8>
  %plain = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<2x2xi8> -> tensor<4xi8>
  %again = linalg.pack %plain inner_dims_pos = [0] inner_tiles = [2] into %q : tensor<4xi8> -> tensor<2x2xi8>
  %ones = arith.constant dense<1> : tensor<4xi8>
  %tiled = linalg.pack %ones inner_dims_pos = [0] inner_tiles = [2] into %q : tensor<4xi8> -> tensor<2x2xi8>
  %twos = arith.constant dense<2> : tensor<2x2xi8>
  %untiled = linalg.unpack %twos inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<2x2xi8> -> tensor<4xi8>
  return %back, %again, %tiled, %untiled : tensor<4xi8>, tensor<2x2xi8>, tensor<2x2xi8>, tensor<4xi8>
}

func.func @tile_sizes(%t: tensor<3x4xi8>, %p: tensor<?x2x2xi8>, %q: tensor<3x2x2xi8>, %u: tensor<?x4xi8>, %n: index)
    -> (tensor<?x2x2xi8>, tensor<?x4xi8>, tensor<3x2x?xi8>, tensor<3x4xi8>) {
  %packed = linalg.pack %t inner_dims_pos = [1] inner_tiles = [2] into %p : tensor<3x4xi8> -> tensor<?x2x2xi8>
  %plain = linalg.unpack %q inner_dims_pos = [1] inner_tiles = [2] into %u : tensor<3x2x2xi8> -> tensor<?x4xi8>
  %open = tensor.cast %q : tensor<3x2x2xi8> to tensor<3x2x?xi8>
  %any = linalg.pack %t inner_dims_pos = [1] inner_tiles = [%n] into %open : tensor<3x4xi8> -> tensor<3x2x?xi8>
  %other = linalg.unpack %open inner_dims_pos = [1] inner_tiles = [%n] into %t : tensor<3x2x?xi8> -> tensor<3x4xi8>
  return %packed, %plain, %any, %other : tensor<?x2x2xi8>, tensor<?x4xi8>, tensor<3x2x?xi8>, tensor<3x4xi8>
}

func.func @unpacked_in_part(%p: tensor<2x2xi8>, %u: tensor<4xi8>, %x: i8) -> (tensor<3xi8>, tensor<2xi8>) {
  %full = linalg.fill ins(%x : i8) outs(%u : tensor<4xi8>) -> tensor<4xi8>
  %plain = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %full : tensor<2x2xi8> -> tensor<4xi8>
  %most = tensor.extract_slice %plain[0] [3] [1] : tensor<4xi8> to tensor<3xi8>
  // This slice leaves out a whole tile.
  %stays = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<2x2xi8> -> tensor<4xi8>
  %half = tensor.extract_slice %stays[0] [2] [1] : tensor<4xi8> to tensor<2xi8>
  return %most, %half : tensor<3xi8>, tensor<2xi8>
}

func.func @sizes_from_a_later_cast(%a: tensor<?x?xi8>, %b: tensor<?x?xi8>, %c: tensor<?x?xi8>) -> (tensor<2x4xi8>, tensor<4x2xi8>) {
  %product = linalg.matmul ins(%a, %b : tensor<?x?xi8>, tensor<?x?xi8>) outs(%c : tensor<?x?xi8>) -> tensor<?x?xi8>
  %sized = tensor.cast %product : tensor<?x?xi8> to tensor<2x4xi8>
  %turned = linalg.transpose ins(%c : tensor<?x?xi8>) outs(%b : tensor<?x?xi8>) permutation = [1, 0]
  %tall = tensor.cast %turned : tensor<?x?xi8> to tensor<4x2xi8>
  return %sized, %tall : tensor<2x4xi8>, tensor<4x2xi8>
}
