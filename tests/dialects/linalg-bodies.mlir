// RUN: backview %s --mlir-print-local-scope --arith-expand --canonicalize
// DIFFERS: MLIR prints all of these in custom form, and so loses the bodies that are not implied.

func.func @implied(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>) {
  %one = arith.constant 1.0 : f32
  "linalg.add"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.addf %y, %x : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.reciprocal"(%a, %c) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %z: f32):
    %0 = arith.divf %one, %x : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

func.func @altered(%a: memref<4xf32>, %b: memref<4xf32>, %c: memref<4xf32>, %w: memref<1xf32>, %s: memref<f32>) {
  %two = arith.constant 2.0 : f32
  "linalg.add"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.mulf %x, %y : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.add"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.addf %x, %y fastmath<fast> : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.add"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.addf %x, %y : f32
    "test.effect"() : () -> ()
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.sub"(%a, %b, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.subf %y, %x : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<4xf32>) -> ()
  "linalg.reciprocal"(%a, %c) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %z: f32):
    %0 = arith.divf %two, %x : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  "linalg.conv_1d"(%a, %w, %c) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %0 = arith.mulf %x, %y : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<1xf32>, memref<4xf32>) -> ()
  "linalg.dot"(%a, %b, %s) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %n = arith.negf %x : f32
    %p = arith.mulf %n, %y : f32
    %0 = arith.addf %z, %p : f32
    linalg.yield %0 : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  "linalg.transpose"(%a, %c) <{permutation = array<i64: 0>}> ({
  ^bb0(%x: f32, %z: f32):
    linalg.yield %z : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}

// The body of the first is changed by `arith-expand`, and that of the second only folded.
func.func @rewritten(%a: memref<2x2xf32>, %bound: f64, %seed: i32) {
  linalg.max ins(%a, %a : memref<2x2xf32>, memref<2x2xf32>) outs(%a : memref<2x2xf32>)
  linalg.fill_rng_2d ins(%bound, %bound, %seed : f64, f64, i32) outs(%a : memref<2x2xf32>)
  return
}
