// RUN: backview %s --lower-affine
// DIFFERS: MLIR cannot lower these.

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
