// RUN: backview %s --split-input-file --verify-diagnostics

func.func @shape(%v: memref<4xf32>) {
  // expected-error @below {{needs one shape}}
  %0 = bufferization.to_tensor %v : memref<4xf32> to tensor<?xf32>
  return
}

// -----

func.func @element(%t: tensor<4xf32>) {
  // expected-error @below {{needs one element type}}
  %0 = bufferization.to_buffer %t : tensor<4xf32> to memref<4xi32>
  return
}

// -----

func.func @no_result(%t: tensor<4xf32>) {
  // expected-error @below {{must return `tensor<4xf32>`}}
  bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> ()
  return
}

// -----

func.func @restrict(%t: tensor<4xf32>) {
  // expected-error @below {{takes `restrict` only with a memref}}
  %0 = bufferization.materialize_in_destination %t in restrict %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @writable(%t: tensor<4xf32>, %v: memref<4xf32>) {
  // expected-error @below {{takes `writable` just when}}
  bufferization.materialize_in_destination %t in %v : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

// -----

func.func @destination_shape(%t: tensor<4xf32>, %m: memref<4x4xf32>) {
  // expected-error @below {{needs one shape}}
  bufferization.materialize_in_destination %t in writable %m : (tensor<4xf32>, memref<4x4xf32>) -> ()
  return
}

// -----

func.func @sizes() {
  // expected-error @below {{needs 1 size}}
  %0 = bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----

func.func @sizes_and_copy(%d: tensor<?xf32>, %n: index) {
  // expected-error @below {{takes no sizes beside `copy`}}
  %0 = bufferization.alloc_tensor(%n) copy(%d) : tensor<?xf32>
  return
}

// -----

func.func @conditions(%v: memref<4xf32>, %c: i1) {
  // expected-error @below {{has 2 conditions for 1 buffer}}
  bufferization.dealloc (%v : memref<4xf32>) if (%c, %c)
  return
}
