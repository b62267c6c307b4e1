// RUN: backview %s inputs/in-place.mlir --check
// RUN: backview %s inputs/dropped-result.mlir --check
// RUN: backview %s inputs/out-parameter.mlir --check
// RUN: status 3 backview %s inputs/read-after-write.mlir --check
// RUN: status 3 backview %s inputs/writes-the-unwritable.mlir --check
// RUN: status 3 backview %s inputs/assumes-no-gaps.mlir --check

func.func @update(%t: tensor<2xi32>, %k: tensor<2xi32> {bufferization.writable = false}) -> (tensor<2xi32>, i32) {
  %c1 = arith.constant 1 : index
  %new = tensor.extract %k[%c1] : tensor<2xi32>
  %r = tensor.insert %new into %t[%c1] : tensor<2xi32>
  %old = tensor.extract %t[%c1] : tensor<2xi32>
  return %r, %old : tensor<2xi32>, i32
}
