// RUN: backview %s --canonicalize --mlir-print-local-scope
// DIFFERS: MLIR's rewrite of each of these computes something else, or loses an attribute.

// The body reads the buffer before the store.
func.func @generated_earlier(%m: memref<2xi8>, %i: index, %x: i8) -> i8 {
  %old = tensor.generate {
  ^bb0(%j: index):
    %element = memref.load %m[%j] : memref<2xi8>
    tensor.yield %element : i8
  } : tensor<2xi8>
  memref.store %x, %m[%i] : memref<2xi8>
  %r = tensor.extract %old[%i] : tensor<2xi8>
  return %r : i8
}

func.func @written_buffer(%t: tensor<2xi8>, %i: index, %x: i8) -> i8 {
  %m = bufferization.to_buffer %t : tensor<2xi8> to memref<2xi8>
  memref.store %x, %m[%i] : memref<2xi8>
  %r = memref.load %m[%i] : memref<2xi8>
  return %r : i8
}

// One element of padding is two places in the destination.
func.func @padding_with_a_stride(%t: tensor<6xi8>, %p: tensor<2xi8>, %x: i8) -> tensor<6xi8> {
  %full = linalg.fill ins(%x : i8) outs(%t : tensor<6xi8>) -> tensor<6xi8>
  %padded = tensor.pad %p low[1] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<2xi8> to tensor<3xi8>
  %r = tensor.insert_slice %padded into %full[0] [3] [2] : tensor<3xi8> into tensor<6xi8>
  return %r : tensor<6xi8>
}

func.func @copies_the_diagonal(%t: tensor<2x2xi8>, %u: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%t : tensor<2x2xi8>) outs(%u : tensor<2x2xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

func.func @unsigned_copy_over_a_fill(%t: tensor<2xi8>, %u: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %full = linalg.fill ins(%x : i32) outs(%u : tensor<2xi32>) -> tensor<2xi32>
  %r = linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%t : tensor<2xi8>) outs(%full : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @splat_with_other_padding(%p: tensor<2x2xi8>, %x: i8) -> tensor<2x2xi8> {
  %ones = arith.constant dense<1> : tensor<3xi8>
  %r = linalg.pack %ones padding_value(%x : i8) inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<3xi8> -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// The destination may have one element fewer.
func.func @unpacked_shorter(%t: tensor<?xi8>, %p: tensor<?x2xi8>, %u: tensor<?xi8>) -> tensor<?xi8> {
  %packed = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<?xi8> -> tensor<?x2xi8>
  %r = linalg.unpack %packed inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<?x2xi8> -> tensor<?xi8>
  return %r : tensor<?xi8>
}

func.func @memory_space() -> tensor<?xi8> {
  %c4 = arith.constant 4 : index
  %r = bufferization.alloc_tensor(%c4) {memory_space = 1} : tensor<?xi8>
  return %r : tensor<?xi8>
}
