// RUN: backview %s --canonicalize
// RUN: backview %s --canonicalize --check

// Only the sign of a computed NaN differs, which is not specified.
func.func @f(%a: f32, %b: f32) -> i32 {
  %x = arith.negf %a : f32
  %y = arith.negf %b : f32
  %m = arith.mulf %x, %y : f32
  %r = arith.bitcast %m : f32 to i32
  return %r : i32
}
