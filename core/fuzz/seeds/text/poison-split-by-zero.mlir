// RUN: backview %s --lower-affine
func.func @f(%row: index, %column: index, %width: index) -> index {
  %index = affine.linearize_index [%row, %column] by (3, %width) : index
  %at:2 = affine.delinearize_index %index into (3, %width) : index, index
  return %at#0 : index
}
