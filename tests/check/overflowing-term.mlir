// RUN: backview %s --lower-affine --check --arg="2047 : index" --arg="-2048 : index" --arg="2 : index"
// RUN: backview %s --run=terms --arg="2047 : index" --arg="-2048 : index" --arg="2 : index"
// RUN: backview %s --run=terms --arg="1 : index" --arg="1 : index" --arg="-9223372036854775807 : index"
// RUN: backview %s --run=terms --arg="1 : index" --arg="0 : index" --arg="-2 : index"

// The sum may fit where a term, or the sum of two, does not. The lowering computes those, so they make poison here too.
func.func @terms(%a: index, %b: index, %c: index) -> index {
  %0 = affine.linearize_index [%a, %b, %c] by (1, 9223372036854775807) : index
  return %0 : index
}
