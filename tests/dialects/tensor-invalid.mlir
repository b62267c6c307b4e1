// RUN: backview %s --split-input-file --verify-diagnostics

func.func @empty() {
  // expected-error @below {{needs 1 size for}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat(%f: f32, %n: index) {
  // expected-error @below {{needs 0 sizes for}}
  %0 = tensor.splat %f[%n] : tensor<4xf32>
  return
}

// -----

func.func @from_elements(%f: f32) {
  // expected-error @below {{of 1 element}}
  %0 = tensor.from_elements %f : tensor<4xf32>
  return
}

// -----

func.func @generate_arguments(%f: f32) {
  // expected-error @below {{needs a body with 1 `index` argument}}
  %0 = tensor.generate {
    tensor.yield %f : f32
  } : tensor<4xf32>
  return
}

// -----

func.func @yield_type() {
  %0 = tensor.generate {
  ^bb0(%i: index):
    // expected-error @below {{gives a value of type `index`}}
    tensor.yield %i : index
  } : tensor<4xf32>
  return
}

// -----

func.func @padded_shape(%t: tensor<4xf32>, %f: f32) {
  // expected-error @below {{gives `tensor<7xf32>`}}
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i: index):
    tensor.yield %f : f32
  } : tensor<4xf32> to tensor<4xf32>
  return
}

// -----

func.func @extract(%q: tensor<4x4xf32>, %n: index) {
  // expected-error @below {{needs an index for each of the 2 dimensions}}
  %0 = tensor.extract %q[%n] : tensor<4x4xf32>
  return
}

// -----

func.func @dim(%s: tensor<f32>, %n: index) {
  // expected-error @below {{which has none}}
  %0 = tensor.dim %s, %n : tensor<f32>
  return
}

// -----

func.func @cast_shape(%t: tensor<4xf32>) {
  // expected-error @below {{their shapes differ}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32>
  return
}

// -----

func.func @cast_element(%t: tensor<4xf32>) {
  // expected-error @below {{needs one element type}}
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xi32>
  return
}

// -----

func.func @bitcast(%t: tensor<4xf32>) {
  // expected-error @below {{needs elements of one width}}
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @reshape_count(%t: tensor<4xf32>, %s: tensor<2xi32>) {
  // expected-error @below {{needs as many elements}}
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<2xi32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @reshape_rank(%t: tensor<4xf32>, %s: tensor<3xi32>) {
  // expected-error @below {{needs a size for each dimension}}
  %0 = tensor.reshape %t(%s) : (tensor<4xf32>, tensor<3xi32>) -> tensor<2x2xf32>
  return
}

// -----

func.func @collapse(%q: tensor<4x4xf32>) {
  // expected-error @below {{pairs size `4`}}
  %0 = tensor.collapse_shape %q [[0, 1]] : tensor<4x4xf32> into tensor<4xf32>
  return
}

// -----

func.func @expand(%t: tensor<4xf32>) {
  // expected-error @below {{needs 2 numbers in `output_shape`}}
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @concat_nothing() {
  // expected-error @below {{needs a tensor to start from}}
  %0 = tensor.concat dim(0) : () -> tensor<4xf32>
  return
}

// -----

func.func @concat_dimension(%t: tensor<4xf32>) {
  // expected-error @below {{has 1 in `dim`}}
  %0 = tensor.concat dim(1) %t : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat_rank(%t: tensor<4xf32>, %q: tensor<4x4xf32>) {
  // expected-error @below {{needs one rank}}
  %0 = tensor.concat dim(0) %t, %q : (tensor<4xf32>, tensor<4x4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @concat_sizes(%q: tensor<4x4xf32>, %r: tensor<4x2xf32>) {
  // expected-error @below {{which it does not join}}
  %0 = tensor.concat dim(0) %q, %r : (tensor<4x4xf32>, tensor<4x2xf32>) -> tensor<8x4xf32>
  return
}

// -----

func.func @concat_result(%t: tensor<4xf32>) {
  // expected-error @below {{gives `tensor<8xf32>`}}
  %0 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @slice_type(%q: tensor<4x4xf32>) {
  // expected-error @below {{needs its result to be}}
  %0 = tensor.extract_slice %q[0, 0] [2, 2] [1, 1] : tensor<4x4xf32> to tensor<4xf32>
  return
}

// -----

func.func @slice_bounds(%t: tensor<4xf32>, %q: tensor<4x4xf32>) {
  // expected-error @below {{reaches index 4}}
  %0 = tensor.insert_slice %t into %q[0, 1] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x4xf32>
  return
}

// -----

func.func @not_in_parallel(%t: tensor<4xf32>) {
  // expected-error @below {{must stand directly in}}
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  return
}

// -----

func.func @gather_order(%q: tensor<4x4xf32>, %i: tensor<3x2xindex>) {
  // expected-error @below {{in increasing order}}
  %0 = tensor.gather %q[%i] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_coordinates(%q: tensor<4x4xf32>, %i: tensor<3x2xindex>) {
  // expected-error @below {{needs the last size}}
  %0 = tensor.gather %q[%i] gather_dims([0]) : (tensor<4x4xf32>, tensor<3x2xindex>) -> tensor<3x4xf32>
  return
}

// -----

func.func @gather_result(%q: tensor<4x4xf32>, %i: tensor<3x1xindex>) {
  // expected-error @below {{`tensor<3x1x4xf32>` or `tensor<3x4xf32>`}}
  %0 = tensor.gather %q[%i] gather_dims([0]) : (tensor<4x4xf32>, tensor<3x1xindex>) -> tensor<4x4xf32>
  return
}

// -----

func.func @scatter(%q: tensor<4x4xf32>, %i: tensor<4x1xindex>) {
  // expected-error @below {{needs `unique`}}
  %0 = tensor.scatter %q into %q[%i] scatter_dims([0]) : (tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x1xindex>) -> tensor<4x4xf32>
  return
}
