// RUN: backview %s --split-input-file --verify-diagnostics
// DIFFERS: MLIR accepts these, though it then loses the brackets, or has no element to go to.

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{`sizes` of `memref.subview` cannot be scalable}}
  %0 = memref.subview %v[0] [[2]] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%h: memref<1x5x1xf32, strided<[50, 7, 1]>>) {
  // expected-error @below {{gives `memref<1x5x1xf32, strided<[50, 7, 1]>>`, or that less some dimensions of size 1, not `memref<1x5xf32, strided<[7, 1]>>`}}
  %0 = memref.subview %h[0, 0, 0] [1, 5, 1] [1, 1, 1] : memref<1x5x1xf32, strided<[50, 7, 1]>> to memref<1x5xf32, strided<[7, 1]>>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{needs 1 index for `memref<8xf32>`, but has 2}}
  %0 = memref.generic_atomic_rmw %v[%i, %i] : memref<8xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @f(%t: memref<1xi32>, %i: index, %k: i32) {
  // expected-error @below {{has `maxnumf`, which is for floats, on `i32`}}
  %0 = memref.atomic_rmw maxnumf %k, %t[%i] : (i32, memref<1xi32>) -> i32
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{reaches index 9223372036854775808 of dimension 0, whose size is 8}}
  %0 = memref.subview %v[0] [3] [4611686018427387904] : memref<8xf32> to memref<3xf32, strided<[4611686018427387904]>>
  return
}
