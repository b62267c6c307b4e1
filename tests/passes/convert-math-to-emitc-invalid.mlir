// RUN: backview %s --convert-math-to-emitc --verify-diagnostics

func.func @half(%x: f16) {
  // expected-error @below {{the C library has `exp` for `f32` and `f64`, not for `f16`}}
  %0 = math.exp %x : f16
  return
}
