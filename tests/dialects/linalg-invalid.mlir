// RUN: backview %s --split-input-file --verify-diagnostics

func.func @iterator(%v: memref<4xf32>) {
  // expected-error @below {{did you mean `parallel`}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["paralel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @no_iterators(%v: memref<4xf32>) {
  // expected-error @below {{a list of `iterator_types`}}
  linalg.generic {indexing_maps = []} outs(%v : memref<4xf32>) {}
  return
}

// -----

func.func @map_count(%v: memref<4xf32>) {
  // expected-error @below {{has 2 indexing maps for 1 operand}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @symbols(%v: memref<4xf32>) {
  // expected-error @below {{cannot have symbols}}
  linalg.generic {indexing_maps = [affine_map<(i)[s] -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @loop_count(%v: memref<4xf32>) {
  // expected-error @below {{has 1 loop, but its map}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @rank(%m: memref<4x4xf32>) {
  // expected-error @below {{of rank 2}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%m : memref<4x4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @unbounded(%v: memref<4xf32>) {
  // expected-error @below {{has no size for loop `d1`}}
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @two_sizes(%v: memref<4xf32>, %w: memref<5xf32>) {
  // expected-error @below {{runs one loop over two sizes}}
  linalg.copy ins(%v : memref<4xf32>) outs(%w : memref<5xf32>)
  return
}

// -----

func.func @out_of_bounds(%v: memref<4xf32>) {
  // expected-error @below {{reaches index 6}}
  linalg.conv_1d ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @argument_count(%v: memref<4xf32>) {
  // expected-error @below {{has a body with 2 arguments for 1 operand}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @argument_type(%v: memref<4xf32>, %f: f32) {
  // expected-error @below {{as an argument of type `i32`}}
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: i32):
    linalg.yield %f : f32
  }
  return
}

// -----

func.func @yield_type(%v: memref<4xf32>, %i: i32) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32):
    // expected-error @below {{gives `i32`, but the outputs}}
    linalg.yield %i : i32
  }
  return
}

// -----

func.func @index_range(%v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) {
  ^bb0(%x: f32):
    // expected-error @below {{asks for loop 1}}
    %j = linalg.index 1 : index
    linalg.yield %x : f32
  }
  return
}

// -----

func.func @index_outside() {
  // expected-error @below {{must stand directly in a structured op}}
  %i = linalg.index 0 : index
  return
}

// -----

func.func @mixed(%v: memref<4xf32>, %t: tensor<4xf32>) {
  // expected-error @below {{has both}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @missing_result(%t: tensor<4xf32>) {
  // expected-error @below {{must return the types of its tensor outputs}}
  linalg.copy ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)
  return
}

// -----

func.func @vector_output(%f: f32, %v: vector<4xf32>) {
  // expected-error @below {{needs tensors or memrefs as outputs}}
  linalg.copy ins(%v : vector<4xf32>) outs(%v : vector<4xf32>)
  return
}

// -----

func.func @operand_count(%v: memref<4xf32>) {
  // expected-error @below {{takes 2 inputs and 1 output}}
  linalg.add ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @fill_type(%v: memref<4xf32>, %i: i32) {
  // expected-error @below {{with a value of type `i32`}}
  linalg.fill ins(%i : i32) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @fill_scalar(%v: memref<4xf32>) {
  // expected-error @below {{needs a scalar to fill with}}
  linalg.fill ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @undefined_function(%i: memref<4xi32>) {
  // expected-error @below {{`exp` is not defined on elements of type `i32`}}
  linalg.exp ins(%i : memref<4xi32>) outs(%i : memref<4xi32>)
  return
}

// -----

func.func @unequal_elements(%v: memref<4xf32>, %h: memref<4xf16>) {
  // expected-error @below {{needs elements of one type}}
  linalg.add ins(%h, %v : memref<4xf16>, memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @no_conversion(%v: memref<4xf32>, %i: memref<4xindex>) {
  // expected-error @below {{cannot be converted to `f32`}}
  linalg.copy ins(%i : memref<4xindex>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @strides(%b: memref<4x4x4xf32>, %w: memref<1xf32>) {
  // expected-error @below {{needs `strides` to be a dense `tensor<1xi64>`}}
  linalg.pooling_nwc_sum {strides = dense<1> : tensor<2xi64>} ins(%b, %w : memref<4x4x4xf32>, memref<1xf32>) outs(%b : memref<4x4x4xf32>)
  return
}

// -----

func.func @kind(%v: memref<4xf32>) {
  // expected-error @below {{`kind` must name a function}}
  linalg.elementwise kind=1 ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @foreign_loop(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @below {{only with the loops that}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @broadcast_sum(%a: memref<4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @below {{can broadcast}}
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : memref<4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @batch_output(%a: memref<4x4x4xf32>, %b: memref<4x4x4xf32>, %c: memref<4x4x4xf32>) {
  // expected-error @below {{must index its output with}}
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (b, m, k)>, affine_map<(b, m, n, k) -> (b, k, n)>, affine_map<(b, m, n, k) -> (b, n, m)>]
      ins(%a, %b : memref<4x4x4xf32>, memref<4x4x4xf32>) outs(%c : memref<4x4x4xf32>)
  return
}

// -----

func.func @contract_map(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @below {{whose results are different loops}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, m + k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_sum(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @below {{needs a loop to sum over}}
  linalg.contract indexing_maps = [affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>, affine_map<(m, n) -> (m, n)>]
      ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @contract_lonely(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @below {{neither in the output nor in both inputs}}
  linalg.contract indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (m, n)>, affine_map<(m, n, k) -> (m, n)>]
      ins(%a, %b : memref<4x4xf32>, memref<4x4xf32>) outs(%c : memref<4x4xf32>)
  return
}

// -----

func.func @map_shape(%v: memref<4xf32>, %w: memref<?xf32>) {
  // expected-error @below {{needs operands of one shape}}
  linalg.map { math.exp } ins(%w : memref<?xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @payload(%v: memref<4xf32>) {
  // expected-error @below {{there is no op `math.expo`}}
  linalg.map { math.expo } ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @reduce_order(%m: memref<4x4xf32>, %s: memref<f32>) {
  // expected-error @below {{in increasing order}}
  linalg.reduce { arith.addf } ins(%m : memref<4x4xf32>) outs(%s : memref<f32>) dimensions = [1, 0]
  return
}

// -----

func.func @reduce_shape(%m: memref<4x4xf32>) {
  // expected-error @below {{without `dimensions`}}
  linalg.reduce { arith.addf } ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) dimensions = [1]
  return
}

// -----

func.func @permutation(%m: memref<4x4xf32>) {
  // expected-error @below {{has 0 twice in `permutation`}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [0, 0]
  return
}

// -----

func.func @short_permutation(%m: memref<4x4xf32>) {
  // expected-error @below {{needs all 2 dimensions}}
  linalg.transpose ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>) permutation = [0]
  return
}

// -----

func.func @transposed_shape(%m: memref<2x3xf32>) {
  // expected-error @below {{the permuted shape}}
  linalg.transpose ins(%m : memref<2x3xf32>) outs(%m : memref<2x3xf32>) permutation = [1, 0]
  return
}

// -----

func.func @broadcast_range(%v: memref<4xf32>, %m: memref<4x4xf32>) {
  // expected-error @below {{has 2 in `dimensions`, but the rank is 2}}
  linalg.broadcast ins(%v : memref<4xf32>) outs(%m : memref<4x4xf32>) dimensions = [2]
  return
}

// -----

func.func @empty_tile(%s: tensor<8xf32>, %d: tensor<?x0xf32>, %i: i32) {
  // expected-error @below {{cannot have tiles of size 0}}
  %0 = linalg.pack %s inner_dims_pos = [0] inner_tiles = [0] into %d : tensor<8xf32> -> tensor<?x0xf32>
  return
}

// -----

func.func @tile_count(%s: tensor<8xf32>, %d: tensor<2x2x2xf32>, %i: i32) {
  // expected-error @below {{needs 1 number in `inner_tiles`}}
  %0 = linalg.pack %s inner_dims_pos = [0] inner_tiles = [2, 2] into %d : tensor<8xf32> -> tensor<2x2x2xf32>
  return
}

// -----

func.func @outer_order(%s: tensor<8x8xf32>, %d: tensor<4x8x2xf32>, %i: i32) {
  // expected-error @below {{needs all 2 dimensions in `outer_dims_perm`}}
  %0 = linalg.pack %s outer_dims_perm = [0] inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<8x8xf32> -> tensor<4x8x2xf32>
  return
}

// -----

func.func @packed_shape(%s: tensor<3x2xf32>, %d: tensor<8xf32>, %i: i32) {
  // expected-error @below {{as `tensor<4x2xf32>`}}
  %0 = linalg.unpack %s inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<3x2xf32> -> tensor<8xf32>
  return
}

// -----

func.func @no_padding(%s: tensor<7xf32>, %d: tensor<4x2xf32>, %i: i32) {
  // expected-error @below {{needs a `padding_value`}}
  %0 = linalg.pack %s inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @padding_type(%s: tensor<7xf32>, %d: tensor<4x2xf32>, %i: i32) {
  // expected-error @below {{with a value of type `i32`}}
  %0 = linalg.pack %s padding_value(%i : i32) inner_dims_pos = [0] inner_tiles = [2] into %d : tensor<7xf32> -> tensor<4x2xf32>
  return
}

// -----

func.func @softmax_dimension(%v: memref<4xf32>) {
  // expected-error @below {{has 1 in `dimension`}}
  linalg.softmax dimension(1) ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)
  return
}

// -----

func.func @softmax_shape(%v: memref<4xf32>, %m: memref<4x4xf32>) {
  // expected-error @below {{needs an output shaped like}}
  linalg.softmax dimension(0) ins(%v : memref<4xf32>) outs(%m : memref<4x4xf32>)
  return
}

// -----

func.func @filter_size(%s: tensor<1x5x5x1xf32>, %d: tensor<4x4x1x1xf32>) {
  // expected-error @below {{height and width are 3}}
  %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%s : tensor<1x5x5x1xf32>) outs(%d : tensor<4x4x1x1xf32>) -> tensor<4x4x1x1xf32>
  return
}

// -----

func.func @tile_grid(%s: tensor<1x8x6x5xf32>, %d: tensor<4x4x2x2x1x5xf32>) {
  // expected-error @below {{shaped like `tensor<4x4x3x2x1x5xf32>`}}
  %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%s : tensor<1x8x6x5xf32>) outs(%d : tensor<4x4x2x2x1x5xf32>) -> tensor<4x4x2x2x1x5xf32>
  return
}

// -----

func.func @tile_size(%s: tensor<6x6x1x1x1x5xf32>, %d: tensor<1x2x2x5xf32>) {
  // expected-error @below {{needs tiles of size 4 or 1}}
  %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%s : tensor<6x6x1x1x1x5xf32>) outs(%d : tensor<1x2x2x5xf32>) -> tensor<1x2x2x5xf32>
  return
}

// -----

func.func @product_subtracts(%a: memref<4x4xf32>, %b: memref<4x4xf32>, %c: memref<4x4xf32>) {
  // expected-error @below {{adds the product of its inputs}}
  "linalg.matmul"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.subf %out, %p : f32
    linalg.yield %s : f32
  }) : (memref<4x4xf32>, memref<4x4xf32>, memref<4x4xf32>) -> ()
  return
}

// -----

func.func @product_of_one_input(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<f32>) {
  // expected-error @below {{adds the product of its inputs}}
  "linalg.dot"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %x : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}

// -----

func.func @product_overwrites(%a: memref<4x4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @below {{adds the product of its inputs}}
  "linalg.matvec"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    linalg.yield %p : f32
  }) : (memref<4x4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @convolution_without_a_window(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  // expected-error @below {{implies the maps}}
  "linalg.conv_1d"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %p = arith.mulf %x, %y : f32
    %s = arith.addf %out, %p : f32
    linalg.yield %s : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, k) -> (w floordiv 2)>, affine_map<(w, k) -> (k)>, affine_map<(w, k) -> (w)>]} : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  return
}
