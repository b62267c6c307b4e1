// RUN: backview %s --linalg-fuse-elementwise-ops --mlir-print-local-scope
// DIFFERS: MLIR's rewrite of each of these computes something else.

#one = affine_map<(i) -> (i)>

// Fused, the producer would add to each element once for each column.
func.func @updated_and_spread(%a: tensor<2xi8>, %b: tensor<2xi8>) -> tensor<2x2xi8> {
  %sum = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]} ins(%a : tensor<2xi8>) outs(%b : tensor<2xi8>) {
  ^bb0(%in: i8, %out: i8):
    %new = arith.addi %in, %out : i8
    linalg.yield %new : i8
  } -> tensor<2xi8>
  %room = tensor.empty() : tensor<2x2xi8>
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%sum : tensor<2xi8>) outs(%room : tensor<2x2xi8>) {
  ^bb0(%in: i8, %out: i8):
    linalg.yield %in : i8
  } -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// The destination gives the elements off the diagonal.
func.func @sets_the_diagonal(%t: tensor<2x2xi8>, %x: i8) -> tensor<2x2xi8> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%t : tensor<2x2xi8>) {
  ^bb0(%out: i8):
    linalg.yield %x : i8
  } -> tensor<2x2xi8>
  return %r : tensor<2x2xi8>
}

// The producer reads the buffer before the store.
func.func @reads_memory(%m: memref<i8>, %x: i8, %t: tensor<2xi8>) -> tensor<2xi8> {
  %room = tensor.empty() : tensor<2xi8>
  %old = linalg.generic {indexing_maps = [#one], iterator_types = ["parallel"]} outs(%room : tensor<2xi8>) {
  ^bb0(%out: i8):
    %element = memref.load %m[] : memref<i8>
    linalg.yield %element : i8
  } -> tensor<2xi8>
  memref.store %x, %m[] : memref<i8>
  %r = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]} ins(%old : tensor<2xi8>) outs(%t : tensor<2xi8>) {
  ^bb0(%in: i8, %out: i8):
    %sum = arith.addi %in, %out : i8
    linalg.yield %sum : i8
  } -> tensor<2xi8>
  return %r : tensor<2xi8>
}
