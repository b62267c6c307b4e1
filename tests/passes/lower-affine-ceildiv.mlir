// RUN: backview %s --lower-affine
// RUN: backview %s --lower-affine --run=quarter --arg="-9223372036854775808 : index"
// RUN: backview %s --lower-affine --run=quarter --arg="9223372036854775807 : index"
// RUN: backview %s --lower-affine --run=quarter --arg="-7 : index"
// RUN: backview %s --lower-affine --check
// DIFFERS: MLIR negates a negative dividend, and the least index has no negative.

func.func @quarter(%a: index) -> index {
  %0 = affine.apply affine_map<()[s] -> (s ceildiv 4)>()[%a]
  return %0 : index
}
