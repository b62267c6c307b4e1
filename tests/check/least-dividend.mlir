// RUN: status 3 backview %s --lower-affine --check --arg="-9223372036854775808 : index"
// RUN: backview %s --lower-affine --check --arg="-9223372036854775807 : index"

// `lower-affine` negates a negative dividend, as MLIR does, and the least index has no negative. The check must see that.
func.func @third(%a: index) -> index {
  %0 = affine.apply affine_map<()[s] -> (s ceildiv 3)>()[%a]
  return %0 : index
}
