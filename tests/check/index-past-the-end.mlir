// RUN: backview %s --convert-vector-to-scf --check
// RUN: backview %s --convert-vector-to-scf --lower-affine --convert-scf-to-cf --convert-to-llvm --check
// RUN: not backview %s --run=unused_size --arg=dense<1.0>:tensor<2x4xf32> --arg=2:index

// The largest index gives padding here, and overflows where the lowering adds the row to it.
func.func @rows(%m: memref<?x?xf32>, %i: index, %pad: f32) -> vector<2x4xf32> {
  %rows = vector.transfer_read %m[%i, %i], %pad : memref<?x?xf32>, vector<2x4xf32>
  return %rows : vector<2x4xf32>
}

// A dimension past the rank is undefined before lowering, as the load is that it becomes.
func.func @unused_size(%m: memref<?x4xf32>, %i: index) {
  %size = memref.dim %m, %i : memref<?x4xf32>
  return
}
