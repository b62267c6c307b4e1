// RUN: backview %s --verify-diagnostics
// DIFFERS: MLIR takes this for the case 44.

func.func @case_out_of_range(%flag: i8) {
  // expected-error @below {{300 does not fit `i8`}}
  cf.switch %flag : i8, [default: ^end, 300: ^end]
^end:
  return
}
