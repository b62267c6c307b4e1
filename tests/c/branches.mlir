// RUN: backview %s --form-expressions --mlir-to-cpp
// DIFFERS: MLIR wants a flag for several blocks, loses a value when arguments swap, and gives a declaration a body.

func.func private @declared(i32) -> i32

func.func @gcd(%a: i32, %b: i32) -> i32 {
  cf.br ^loop(%a, %b : i32, i32)
^loop(%x: i32, %y: i32):
  %done = emitc.logical_not %y : i32
  cf.cond_br %done, ^exit(%x : i32), ^again
^again:
  %rest = emitc.rem %x, %y : (i32, i32) -> i32
  cf.br ^loop(%y, %rest : i32, i32)
^exit(%result: i32):
  return %result : i32
}
