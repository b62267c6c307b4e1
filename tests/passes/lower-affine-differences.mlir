// RUN: backview %s --lower-affine
// DIFFERS: ops of the vector dialect are printed in generic form, and MLIR cannot lower the others.

func.func @vectors(%m: memref<64xf32>, %i: index) {
  %0 = affine.vector_load %m[%i + 1] : memref<64xf32>, vector<4xf32>
  affine.vector_store %0, %m[%i] : memref<64xf32>, vector<4xf32>
  return
}

func.func @box_without_dimensions(%x: f32) -> f32 {
  %0 = affine.parallel () = () to () reduce ("mulf") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}

func.func @constant_divided_by_zero() -> index {
  %0 = affine.apply affine_map<() -> (1 floordiv 0)>()
  return %0 : index
}
