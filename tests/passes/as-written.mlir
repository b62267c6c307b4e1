// RUN: backview %s --split-input-file --inline --cse --symbol-dce --add-out-parameter --verify-diagnostics --keep-names
// DIFFERS: MLIR does not have these dialects.

// Passes work around such ops and inside them, and the text names the values that take the place of others.
func.func private @named_in_text()
func.func private @unused()
func.func private @twice(%x: i32) -> i32 {
  %y = arith.addi %x, %x : i32
  return %y : i32
}
func.func private @stays() {
  unit.sync
  return
}
func.func @kernel(%input: memref<8xi32>, %x: i32) -> memref<8xi32> {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %double = call @twice(%same) : (i32) -> i32
  %result = memref.alloc() : memref<8xi32>
  %unused = unit.id
  %again = unit.id
  unit.scope(%lane) on @named_in_text {
    %one = arith.constant 1 : i32
    %two = arith.addi %one, %one : i32
    unit.add ins(%input, %two, %double : memref<8xi32>, i32, i32) outs(%result : memref<8xi32>) at %lane
  }
  call @stays() : () -> ()
  // expected-remark @+1 {{escapes through `unit.add`}}
  return %result : memref<8xi32>
}

// -----

// A function that only an unknown op's own symbols call is still in use.
device.module @kernels {
  func.func private @helper() {
    device.barrier
    return
  }
  device.func @main() {
    func.call @helper() : () -> ()
    device.return
  }
}

// -----

// expected-note @+1 {{`@make` is defined here}}
func.func @make() -> memref<4xf32> {
  %0 = memref.alloc() : memref<4xf32>
  return %0 : memref<4xf32>
}
func.func @launch() {
  // expected-error @+1 {{`unit.launch` refers to it in a way that cannot be followed}}
  %0 = unit.launch @make() : () -> memref<4xf32>
  return
}
