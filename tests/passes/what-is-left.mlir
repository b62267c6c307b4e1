// RUN: backview %s --what-is-left
// RUN: backview %s --convert-scf-to-cf --convert-elementwise-to-linalg --one-shot-bufferize=bufferize-function-boundaries --convert-linalg-to-loops --finalize-memref-to-llvm --convert-func-to-llvm --reconcile-unrealized-casts --what-is-left
// RUN: backview %s --complete-to-llvm --what-is-left
// RUN: backview %s --complete-to-llvm --execute
func.func @main() -> f32 {
  %a = arith.constant dense<[1.0, 4.0]> : tensor<2xf32>
  %roots = math.sqrt %a : tensor<2xf32>
  %c1 = arith.constant 1 : index
  %last = tensor.extract %roots[%c1] : tensor<2xf32>
  return %last : f32
}
