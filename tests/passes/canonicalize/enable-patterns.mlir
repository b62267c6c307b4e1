// RUN: backview %s --canonicalize="enable-patterns='Join two blocks'"
// DIFFERS: `enable-patterns` takes our own titles.

func.func @f(%a: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %folded = arith.addi %a, %zero : i32
  %true = arith.constant true
  cf.assert %true, "its pattern is not enabled"
  cf.br ^joined
^joined:
  return %folded : i32
}
