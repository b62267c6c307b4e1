// RUN: backview %s --convert-vector-to-llvm --verify-diagnostics
// DIFFERS: MLIR has no limit, and makes two million ops.

func.func @too_large(%v: vector<1024x1024xf32>) -> vector<1024x1024xf32> {
  // expected-error @+1 {{would be taken apart into 1048576 pieces, and the limit is 65536}}
  %0 = vector.transpose %v, [1, 0] : vector<1024x1024xf32> to vector<1024x1024xf32>
  return %0 : vector<1024x1024xf32>
}
