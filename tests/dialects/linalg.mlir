// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

#rows = affine_map<(i, j) -> (i)>
#each = affine_map<(i, j) -> (i, j)>
#none = affine_map<(i, j) -> ()>
#sum = {indexing_maps = [#each, #none, #rows], iterator_types = ["parallel", "reduction"], doc = "row sums"}

func.func @generic(%m: memref<2x?xf32>, %v: memref<2xf32>, %t: tensor<2x3xindex>, %scale: f32) {
  linalg.generic #sum ins(%m, %scale : memref<2x?xf32>, f32) outs(%v : memref<2xf32>) attrs = {tag} {
  ^bb0(%x: f32, %s: f32, %total: f32):
    %scaled = arith.mulf %x, %s : f32
    %new = arith.addf %total, %scaled : f32
    linalg.yield %new {last} : f32
  }
  %both:2 = linalg.generic {indexing_maps = [#each, #each], iterator_types = ["parallel", "parallel"], library_call = "iota"}
      outs(%t, %t : tensor<2x3xindex>, tensor<2x3xindex>) {
  ^bb0(%a: index, %b: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    linalg.yield %i, %j : index, index
  } -> (tensor<2x3xindex>, tensor<2x3xindex>)
  linalg.generic {indexing_maps = [#each], iterator_types = ["parallel", "parallel"]} ins(%m : memref<2x?xf32>) {
  ^bb0(%x: f32):
    linalg.yield
  }
  return
}

#km = affine_map<(m, n, k) -> (k, m)>
#k = affine_map<(m, n, k) -> (k)>
#mn = affine_map<(m, n, k) -> (m, n)>

func.func @remapped(%a: tensor<4x4xi8>, %v: tensor<4xi8>, %c: tensor<4x4xi32>, %batch: memref<2x4x4xf32>, %m: memref<4x4xf32>) {
  %0 = linalg.matmul ins(%a, %a : tensor<4x4xi8>, tensor<4x4xi8>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %1 = linalg.matmul indexing_maps = [#km, #k, #mn] {cast = #linalg.type_fn<cast_unsigned>}
      ins(%a, %v : tensor<4x4xi8>, tensor<4xi8>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  %2 = linalg.contract indexing_maps = [#km, #k, #mn]
      ins(%a, %v : tensor<4x4xi8>, tensor<4xi8>) outs(%c : tensor<4x4xi32>) -> tensor<4x4xi32>
  linalg.batch_matmul ins(%batch, %batch : memref<2x4x4xf32>, memref<2x4x4xf32>) outs(%batch : memref<2x4x4xf32>)
  linalg.batch_reduce_matmul ins(%batch, %batch : memref<2x4x4xf32>, memref<2x4x4xf32>) outs(%m : memref<4x4xf32>)
  linalg.elementwise kind=#linalg.elementwise_kind<square> ins(%m : memref<4x4xf32>) outs(%m : memref<4x4xf32>)
  %3 = linalg.elementwise kind=#linalg.elementwise_kind<max_unsigned> indexing_maps = [#rows, #each, #each]
      ins(%v, %a : tensor<4xi8>, tensor<4x4xi8>) outs(%a : tensor<4x4xi8>) -> tensor<4x4xi8>
  return
}

func.func @primitives(%t: tensor<2x3xf32>, %u: tensor<3x2xf32>, %v: tensor<2xf32>, %m: memref<2x3xi32>, %s: memref<i32>) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<nnan>} } ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%t : tensor<2x3xf32>)
  %1 = linalg.map ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) {tag} (%x: f32, %old: f32) {
    %y = arith.mulf %x, %old : f32
    linalg.yield %y : f32
  }
  linalg.reduce { arith.subi } ins(%m : memref<2x3xi32>) outs(%s : memref<i32>) dimensions = [0, 1]
  %2:2 = linalg.reduce ins(%t, %t : tensor<2x3xf32>, tensor<2x3xf32>) outs(%v, %v : tensor<2xf32>, tensor<2xf32>) dimensions = [1]
    (%x: f32, %y: f32, %p: f32, %q: f32) {
      linalg.yield %y, %x : f32, f32
    }
  %3 = linalg.transpose ins(%t : tensor<2x3xf32>) outs(%u : tensor<3x2xf32>) permutation = [1, 0] {tag}
  %4 = linalg.broadcast ins(%v : tensor<2xf32>) outs(%u : tensor<3x2xf32>) dimensions = [0]
  return
}

func.func @conversions(%i: memref<index>, %b: memref<i1>, %n: memref<i16>, %h: memref<f16>, %d: memref<f64>,
                       %z: memref<complex<f32>>, %zz: memref<complex<f64>>, %zs: memref<2xcomplex<f32>>, %bs: memref<2xi1>) {
  linalg.copy ins(%i : memref<index>) outs(%n : memref<i16>)
  linalg.copy ins(%n : memref<i16>) outs(%b : memref<i1>)
  linalg.copy ins(%h : memref<f16>) outs(%d : memref<f64>)
  linalg.copy ins(%d : memref<f64>) outs(%n : memref<i16>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%n : memref<i16>) outs(%h : memref<f16>)
  linalg.copy ins(%d : memref<f64>) outs(%z : memref<complex<f32>>)
  linalg.copy ins(%z : memref<complex<f32>>) outs(%zz : memref<complex<f64>>)
  linalg.dot ins(%zs, %zs : memref<2xcomplex<f32>>, memref<2xcomplex<f32>>) outs(%z : memref<complex<f32>>)
  linalg.dot ins(%bs, %bs : memref<2xi1>, memref<2xi1>) outs(%b : memref<i1>)
  return
}

func.func @relayout(%t: tensor<7x8xf32>, %p: tensor<2x4x2x4xf32>, %q: tensor<7x?x?xf32>, %zero: f32, %n: index) {
  %0 = linalg.pack %t padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4]
      into %p : tensor<7x8xf32> -> tensor<2x4x2x4xf32>
  %1 = linalg.pack %t inner_dims_pos = [1] inner_tiles = [%n] into %q {tag} : tensor<7x8xf32> -> tensor<7x?x?xf32>
  %2 = linalg.unpack %0 outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 4]
      into %t : tensor<2x4x2x4xf32> -> tensor<7x8xf32>
  return
}

func.func @aggregates(%t: tensor<2x3xf32>, %m: memref<2x3xf32>, %filter: tensor<7x3x3x5xf32>, %f: tensor<4x4x5x7xf32>,
                      %image: tensor<1x8x6x5xf32>, %tiles: tensor<4x4x3x2x1x5xf32>, %out: tensor<1x6x4x5xf32>) {
  %0 = linalg.softmax dimension(1) ins(%t : tensor<2x3xf32>) outs(%t : tensor<2x3xf32>) -> tensor<2x3xf32>
  linalg.softmax {tag} dimension(0) ins(%m : memref<2x3xf32>) outs(%m : memref<2x3xf32>)
  %1 = linalg.winograd_filter_transform fmr(F_2_3) ins(%filter : tensor<7x3x3x5xf32>) outs(%f : tensor<4x4x5x7xf32>) -> tensor<4x4x5x7xf32>
  %2 = linalg.winograd_input_transform fmr(F_2_3) ins(%image : tensor<1x8x6x5xf32>) outs(%tiles : tensor<4x4x3x2x1x5xf32>) -> tensor<4x4x3x2x1x5xf32>
  %3 = linalg.winograd_output_transform fmr(F_2_3) ins(%2 : tensor<4x4x3x2x1x5xf32>) outs(%out : tensor<1x6x4x5xf32>) -> tensor<1x6x4x5xf32>
  return
}
