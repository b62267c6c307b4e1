// RUN: backview %s --arith-expand --split-input-file --verify-diagnostics
// DIFFERS: MLIR makes constants without a static shape, which it cannot read back.

func.func @unsized(%a: tensor<?xi32>) -> tensor<?xi32> {
  // expected-error @+1 {{`tensor<?xi32>` has no static shape}}
  %0 = arith.floordivsi %a, %a : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// -----

func.func @scale_of_eight_bits(%x: f16, %scale: f8E4M3FN) -> f32 {
  // expected-error @+1 {{no op converts `f8E4M3FN` to `f8E8M0FNU`}}
  %0 = arith.scaling_extf %x, %scale : f16, f8E4M3FN to f32
  return %0 : f32
}
