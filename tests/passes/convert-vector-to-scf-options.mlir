// RUN: backview %s --convert-vector-to-scf
// RUN: backview %s --convert-vector-to-scf=full-unroll
// RUN: backview %s --convert-vector-to-scf=lower-tensors --check
// RUN: backview %s --convert-vector-to-scf=target-rank=0 --check
// RUN: not backview %s --convert-vector-to-scf=target-rank=-1
// DIFFERS: The buffer is made outside the loop, where MLIR's would take more of the stack in each round.

func.func @in_a_loop(%m: memref<4x4xi32>, %v: vector<2x3xi32>) {
  affine.for %i = 0 to 4 {
    vector.transfer_write %v, %m[%i, %i] : vector<2x3xi32>, memref<4x4xi32>
  }
  return
}

func.func @tensors(%t: tensor<3x3xi32>, %pad: i32) -> tensor<3x3xi32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_read %t[%c2, %c0], %pad : tensor<3x3xi32>, vector<2x2xi32>
  %1 = vector.transfer_write %0, %t[%c0, %c2] : vector<2x2xi32>, tensor<3x3xi32>
  return %1 : tensor<3x3xi32>
}
