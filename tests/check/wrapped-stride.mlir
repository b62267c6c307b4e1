// RUN: backview %s --lower-affine --check --arg='5 : index' --arg='4 : index'
// RUN: backview %s --lower-affine --arith-expand --convert-to-emitc=complete --check --arg='5 : index' --arg='4 : index'

// With a size of 4 the outermost stride wraps to zero. That is undefined before the lowering, as it is after it.
func.func @f(%linear: index, %size: index) -> index {
  %coordinates:3 = affine.delinearize_index %linear into (4611686018427387904, %size) : index, index, index
  return %coordinates#0 : index
}

// The same goes for a divisor that is poison here, and zero in C.
func.func @g(%dividend: i8, %factor: i8) -> i8 {
  %c64 = arith.constant 64 : i8
  %divisor = arith.muli %factor, %c64 overflow<nuw> : i8
  %quotient = arith.divui %dividend, %divisor : i8
  return %quotient : i8
}
