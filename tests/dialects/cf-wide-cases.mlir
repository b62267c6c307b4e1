// RUN: backview %s
// RUN: backview %s --run=f --arg=-7
// RUN: backview %s --run=g --arg="-7 : i128"
// RUN: backview %s --run=g --arg="18446744073709551616 : i128"
// RUN: backview %s --run=g --arg="18446744073709551609 : i128"
// DIFFERS: MLIR prints these cases as numbers that it cannot read, and that are wrong past 64 bits.

func.func @f(%u: i64) -> i1 {
  cf.switch %u : i64, [ default: ^no, -7: ^yes ]
^yes:
  %t = arith.constant true
  return %t : i1
^no:
  %n = arith.constant false
  return %n : i1
}
func.func @g(%u: i128) -> i1 {
  cf.switch %u : i128, [ default: ^no, -7: ^yes ]
^yes:
  %t = arith.constant true
  return %t : i1
^no:
  %n = arith.constant false
  return %n : i1
}

// This is how MLIR prints -7.
func.func @unsigned_spelling(%u: ui64) {
  cf.switch %u : ui64, [default: ^end, 18446744073709551609: ^end]
^end:
  return
}

// Only generic form lets MLIR read this case.
func.func @past_64_bits(%u: i128) {
  cf.switch %u : i128, [default: ^end, 18446744073709551616: ^end]
^end:
  return
}
