// RUN: backview %s --split-input-file --verify-diagnostics

func.func @f(%x: i32) {
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %y = "arith.addi"(%x) : (i32) -> i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{needs 1 result, but has 0}}
  "arith.addi"(%x, %x) : (i32, i32) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least 1 operand, but has 0}}
  %y = "memref.load"() : () -> i32
  return
}

// -----

// expected-note @+1 {{`%x` is defined here}}
func.func @f(%x: f32) {
  // expected-error @+1 {{needs its `arg` to be `i1`, but it is `f32`}}
  "cf.assert"(%x) <{msg = "no"}> : (f32) -> ()
  return
}

// -----

func.func @f(%x: i32, %y: i64) {
  // expected-error @+1 {{to have one type, but they are `i32` and `i64`}}
  %z = "arith.addi"(%x, %y) : (i32, i64) -> i32
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{`f32`, but it is `i32`}}
  %z = "memref.load"(%m) : (memref<f32>) -> i32
  return
}

// -----

func.func @f(%x: i1) {
  // expected-error @+1 {{needs the attribute `msg`}}
  "cf.assert"(%x) : (i1) -> ()
  return
}

// -----

func.func @f(%x: i1) {
  // expected-error @+1 {{needs its `msg` to be a string, but it is `3 : i64`}}
  "cf.assert"(%x) <{msg = 3}> : (i1) -> ()
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{needs its `predicate` to be an `i64` among}}
  %y = "arith.cmpi"(%x, %x) <{predicate = 42}> : (i32, i32) -> i1
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 operand, but `operandSegmentSizes` adds up to 2}}
  %m = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 1, 1>}> : (index) -> memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{cannot have -1 operands}}
  %m = "memref.alloc"(%n) <{operandSegmentSizes = array<i32: 2, -1>}> : (index) -> memref<?xf32>
  return
}

// -----

func.func @f(%c: vector<2xi1>, %x: vector<4xf32>) {
  // expected-error @+1 {{works element by element}}
  %y = "arith.select"(%c, %x, %x) : (vector<2xi1>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  return
}

// -----

// An op that is nearly like one that passed is checked for itself.
func.func @first(%flat: memref<4xf32>, %grid: memref<4x4xf32>, %i: index) {
  %right = memref.load %flat[%i] : memref<4xf32>
  // expected-error @+1 {{needs 2 indices}}
  %wrong = memref.load %grid[%i] : memref<4x4xf32>
  return
}

// So is one that is just like one that failed.
func.func @second(%grid: memref<4x4xf32>, %i: index) {
  // expected-error @+1 {{needs 2 indices}}
  %wrong = memref.load %grid[%i] : memref<4x4xf32>
  return
}

// -----

func.func @f(%x: i32) {
  %right = "arith.addi"(%x, %x) : (i32, i32) -> i32
  // expected-error @+1 {{needs 2 operands, but has 1}}
  %wrong:2 = "arith.addi"(%x) : (i32) -> (i32, i32)
  return
}
