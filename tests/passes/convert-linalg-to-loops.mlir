// RUN: backview %s --convert-linalg-to-loops

func.func @fill_and_multiply(%a: memref<2x3xf32>, %b: memref<3x4xf32>, %c: memref<2x4xf32>, %zero: f32) {
  linalg.fill ins(%zero : f32) outs(%c : memref<2x4xf32>)
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x4xf32>) outs(%c : memref<2x4xf32>)
  return
}

// The sizes are read in the order of the operands.
func.func @dynamic_sizes(%v: memref<?xi8>, %m: memref<?x?xi8>, %out: memref<?xi32>) {
  linalg.vecmat ins(%v, %m : memref<?xi8>, memref<?x?xi8>) outs(%out : memref<?xi32>)
  return
}

func.func @strided_window(%image: memref<1x9x2xf32>, %window: memref<3xf32>, %out: memref<1x3x2xf32>) {
  linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>, dilations = dense<2> : tensor<1xi64>}
      ins(%image, %window : memref<1x9x2xf32>, memref<3xf32>) outs(%out : memref<1x3x2xf32>)
  return
}

func.func @indices_and_two_outputs(%rows: memref<2x3xindex>, %columns: memref<3x2xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (2 - j, i)>],
                  iterator_types = ["parallel", "parallel"]} outs(%rows, %columns : memref<2x3xindex>, memref<3x2xindex>) {
  ^bb0(%old: index, %ignored: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %sum = arith.addi %old, %i : index
    linalg.yield %sum, %j : index, index
  }
  return
}

func.func @primitives(%a: memref<2x3x4xf32>, %b: memref<4x2x3xf32>, %v: memref<3xf32>) {
  linalg.transpose ins(%a : memref<2x3x4xf32>) outs(%b : memref<4x2x3xf32>) permutation = [2, 0, 1]
  linalg.reduce { arith.subf } ins(%a : memref<2x3x4xf32>) outs(%v : memref<3xf32>) dimensions = [0, 2]
  linalg.broadcast ins(%v : memref<3xf32>) outs(%b : memref<4x2x3xf32>) dimensions = [0, 1]
  linalg.map { math.absf } ins(%v : memref<3xf32>) outs(%v : memref<3xf32>)
  return
}

func.func @no_loops(%a: memref<f32>, %b: memref<f32>) {
  linalg.reciprocal ins(%a : memref<f32>) outs(%b : memref<f32>)
  return
}

func.func @size_behind_a_cast(%m: memref<5xf32>, %x: f32) {
  %any = memref.cast %m : memref<5xf32> to memref<?xf32>
  linalg.fill ins(%x : f32) outs(%any : memref<?xf32>)
  return
}

func.func @tensors_stay(%t: tensor<5xf32>, %x: f32) -> tensor<5xf32> {
  %filled = linalg.fill ins(%x : f32) outs(%t : tensor<5xf32>) -> tensor<5xf32>
  return %filled : tensor<5xf32>
}
