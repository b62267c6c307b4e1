// RUN: backview %s --lower-affine

func.func @vectors(%m: memref<64xf32>, %i: index) {
  %0 = affine.vector_load %m[%i + 1] : memref<64xf32>, vector<4xf32>
  affine.vector_store %0, %m[%i] : memref<64xf32>, vector<4xf32>
  return
}
