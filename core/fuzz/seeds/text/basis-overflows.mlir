// RUN: backview %s --lower-affine
func.func @f(%size: index) -> index {
  %index = arith.constant -7 : index
  %at:3 = affine.delinearize_index %index into (%size, 3) : index, index, index
  return %at#1 : index
}
