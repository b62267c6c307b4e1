// RUN: backview %s --run=parallel --arg='dense<[1, 2, 7]> : tensor<3xi32>' --arg='dense<[-1.0, -2.0, -7.0]> : tensor<3xf32>'
// RUN: backview %s --lower-affine --run=parallel --arg='dense<[1, 2, 7]> : tensor<3xi32>' --arg='dense<[-1.0, -2.0, -7.0]> : tensor<3xf32>'
// RUN: backview %s --run=without_infinities
// RUN: backview %s --lower-affine --run=without_infinities
// RUN: backview %s --run=atomic --arg='dense<6> : tensor<1xi32>' --arg='dense<-2.0> : tensor<2xf32>'
// DIFFERS: MLIR refuses `xori`, `maxnumf` and `minnumf` in `affine.parallel`.

func.func @parallel(%m: memref<3xi32>, %g: memref<3xf32>) -> (i32, f32, f32) {
  %r:3 = affine.parallel (%i) = (0) to (3) reduce ("xori", "maxnumf", "minnumf") -> (i32, f32, f32) {
    %v = affine.load %m[%i] : memref<3xi32>
    %w = affine.load %g[%i] : memref<3xf32>
    affine.yield %v, %w, %w : i32, f32, f32
  }
  return %r#0, %r#1, %r#2 : i32, f32, f32
}

// The first type has no infinity to start from, and the second no NaN either.
func.func @without_infinities() -> (f8E4M3FN, f4E2M1FN) {
  %r:2 = affine.parallel (%i) = (0) to (2) reduce ("maximumf", "maxnumf") -> (f8E4M3FN, f4E2M1FN) {
    %a = arith.constant -2.0 : f8E4M3FN
    %b = arith.constant -2.0 : f4E2M1FN
    affine.yield %a, %b : f8E4M3FN, f4E2M1FN
  }
  return %r#0, %r#1 : f8E4M3FN, f4E2M1FN
}

func.func @atomic(%m: memref<1xi32>, %g: memref<2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %three = arith.constant 3 : i32
  %one = arith.constant 1.0 : f32
  %0 = memref.atomic_rmw xori %three, %m[%c0] : (i32, memref<1xi32>) -> i32
  %1 = memref.atomic_rmw maxnumf %one, %g[%c0] : (f32, memref<2xf32>) -> f32
  %2 = memref.atomic_rmw minnumf %one, %g[%c1] : (f32, memref<2xf32>) -> f32
  return
}
