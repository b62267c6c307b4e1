// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

func.func @make(%x: f32, %n: index) {
  %0 = tensor.empty(%n) : tensor<2x?xf32>
  %1 = tensor.splat %x : tensor<3xf32>
  %2 = tensor.splat %x[%n, %n] {tag} : tensor<?x?xf32>
  %3 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %4 = tensor.from_elements : tensor<0xf32>
  %5 = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    tensor.yield %j : index
  } : tensor<?x2xindex>
  %6 = tensor.generate {
    tensor.yield %x : f32
  } {tag} : tensor<f32>
  %7 = tensor.pad %0 nofold low[1, %n] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x?xf32> to tensor<5x?xf32>
  return
}

func.func @elements(%t: tensor<2x?xf32>, %any: tensor<*xf32>, %i: index) {
  %x = tensor.extract %t[%i, %i] : tensor<2x?xf32>
  %0 = tensor.insert %x into %t[%i, %i] : tensor<2x?xf32>
  %1 = tensor.dim {tag} %any, %i : tensor<*xf32>
  %2 = tensor.rank %any : tensor<*xf32>
  return
}

func.func @reshape(%t: tensor<2x?xf32>, %shape: tensor<1xi32>, %one: tensor<f32>, %n: index) {
  %0 = tensor.cast %t : tensor<2x?xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<2x?xf32> to tensor<2x3xui32>
  %2 = tensor.reshape %t(%shape) : (tensor<2x?xf32>, tensor<1xi32>) -> tensor<?xf32>
  %3 = tensor.collapse_shape %t [[0, 1]] : tensor<2x?xf32> into tensor<?xf32>
  %4 = tensor.expand_shape %t [[0], [1, 2]] output_shape [2, %n, 3] : tensor<2x?xf32> into tensor<2x?x3xf32>
  %5 = tensor.expand_shape %one [] output_shape [%n] : tensor<f32> into tensor<?xf32>
  %6 = tensor.concat dim(0) %t, %t : (tensor<2x?xf32>, tensor<2x?xf32>) -> tensor<4x9xf32>
  return
}

func.func @slices(%t: tensor<4x6xf32> {other.layout = affine_map<(i, j) -> (j, i)>}, %at: tensor<3x1xi32>, %i: index) {
  %row = tensor.extract_slice %t[%i, 0] [1, 3] [1, 2] : tensor<4x6xf32> to tensor<3xf32>
  %0 = tensor.insert_slice %row into %t[0, %i] [3, 1] [%i, 1] : tensor<3xf32> into tensor<4x6xf32>
  %1 = scf.forall (%j) in (4) shared_outs(%out = %t) -> tensor<4x6xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%j, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<4x6xf32>
    }
  }
  %rows = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
  %columns = tensor.gather %t[%at] gather_dims([1]) unique : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x4x1xf32>
  %2 = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique : (tensor<3x6xf32>, tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<4x6xf32>
  return
}
