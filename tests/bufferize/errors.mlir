// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries --split-input-file --verify-diagnostics

func.func @unknown(%t: tensor<8xf32>) {
  // expected-error @below {{set `allow-unknown-ops`}}
  "other.op"(%t) : (tensor<8xf32>) -> ()
  return
}

// -----

func.func @elementwise(%t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @below {{run `convert-elementwise-to-linalg` first}}
  %sum = arith.addf %t, %t : tensor<8xf32>
  return %sum : tensor<8xf32>
}

// -----

func.func @mask(%p: tensor<8xi1>, %t: tensor<8xf32>) -> tensor<8xf32> {
  // expected-error @below {{with a condition for each element}}
  %r = arith.select %p, %t, %t : tensor<8xi1>, tensor<8xf32>
  return %r : tensor<8xf32>
}

// -----

func.func @unrestricted(%m: memref<8xf32>) -> tensor<8xf32> {
  // expected-error @below {{add `restrict`, or set `copy-before-write`}}
  %t = bufferization.to_tensor %m : memref<8xf32> to tensor<8xf32>
  return %t : tensor<8xf32>
}

// -----

func.func @new_buffer_each_round(%t: tensor<8xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %r = scf.for %i = %n to %n step %n iter_args(%a = %t) -> tensor<8xf32> {
    // expected-note @below {{would overwrite that buffer}}
    %new = tensor.insert %x into %a[%i] : tensor<8xf32>
    // expected-note @below {{still needs `%a`}}
    %old = tensor.extract %a[%i] : tensor<8xf32>
    // expected-error @below {{set `allow-return-allocs-from-loops`}}
    scf.yield %new : tensor<8xf32>
  }
  return %r : tensor<8xf32>
}

// -----

func.func @destination_is_read_later(%s: tensor<8xf32>, %t: tensor<8xf32>) -> (tensor<8xf32>, tensor<8xf32>) {
  // expected-error @below {{no copy can stand in for `%t`}}
  %r = bufferization.materialize_in_destination %s in %t : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  // expected-note @below {{still needs `%t`}}
  return %r, %t : tensor<8xf32>, tensor<8xf32>
}

// -----

func.func private @callee(tensor<8xf32>)
func.func @function_value() -> ((tensor<8xf32>) -> ()) {
  // expected-error @below {{leave out `bufferize-function-boundaries`}}
  %f = func.constant @callee : (tensor<8xf32>) -> ()
  return %f : (tensor<8xf32>) -> ()
}
