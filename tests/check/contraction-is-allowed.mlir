// RUN: backview %s --canonicalize
// RUN: backview %s --canonicalize --check

// The flags allow the fold.
func.func @f(%x: f32) -> f32 {
  %t = arith.truncf %x fastmath<contract> : f32 to bf16
  %r = arith.extf %t fastmath<contract> : bf16 to f32
  return %r : f32
}
