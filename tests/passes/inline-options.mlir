// RUN: backview %s --inline="inlining-threshold=50"
// RUN: backview %s --inline="default-pipeline=cse"
// RUN: backview %s --inline="max-iterations=1" --mlir-print-debuginfo --mlir-print-local-scope
// RUN: backview %s --inline="inlining-threshold=50" --print-steps

func.func private @small(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}

func.func private @large(%x: i32) -> i32 {
  %a = arith.muli %x, %x : i32
  %b = arith.divsi %a, %x : i32
  %c = arith.remsi %b, %a : i32
  return %c : i32
}

func.func @main(%x: i32) -> i32 {
  %a = call @small(%x) : (i32) -> i32
  %b = call @large(%x) : (i32) -> i32
  %r = arith.addi %a, %b : i32
  return %r : i32
}
