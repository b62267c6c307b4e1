// RUN: backview %s --convert-to-emitc

memref.global "private" constant @table : memref<2x2xf32> = dense<[[1.0, 2.0], [3.0, 4.0]]>
memref.global @counter : memref<i32> = dense<7>
memref.global @elsewhere : memref<4xi8>
func.func private @external(index, memref<4xf32>) -> f32

func.func @integers(%a: i32, %b: i32, %small: i8, %i: index, %j: index, %p: i1, %q: i1) {
  %wraps = arith.addi %a, %b : i32
  %promised = arith.muli %small, %small overflow<nsw> : i8
  %distance = arith.subi %i, %j : index
  %signed = arith.divsi %a, %b : i32
  %unsigned = arith.divui %a, %b : i32
  %mask = arith.andi %a, %b : i32
  %either = arith.xori %p, %q : i1
  %left = arith.shli %a, %b : i32
  %right = arith.shrsi %i, %j : index
  %below = arith.cmpi ult, %a, %b : i32
  %less = arith.cmpi sle, %i, %j : index
  %chosen = arith.select %p, %i, %j : index
  %bit = arith.trunci %a : i32 to i1
  %byte = arith.trunci %a : i32 to i8
  %wide = arith.extsi %small : i8 to i64
  %zeros = arith.extui %small : i8 to i32
  %index = arith.index_cast %a : i32 to index
  %back = arith.index_castui %i : index to i32
  return
}

func.func private @floats(%x: f32, %y: f32, %n: i32) -> f64 attributes {tag} {
  %quotient = arith.divf %x, %y : f32
  %negated = arith.negf %quotient : f32
  %ordered = arith.cmpf one, %x, %y : f32
  %unordered = arith.cmpf uge, %x, %y : f32
  %nan = arith.cmpf uno, %x, %y : f32
  %float = arith.uitofp %n : i32 to f32
  %wide = arith.extf %negated : f32 to f64
  return %wide : f64
}

// Only the first sum folds: the second sees its operand as it was.
func.func @folds() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %four = arith.addi %two, %two : i32
  return %four : i32
}

func.func @memory(%in: memref<4xf32>, %i: index) {
  %local = memref.alloca() : memref<4xf32>
  %heap = memref.alloc() {alignment = 16} : memref<4xf32>
  %table = memref.get_global @table : memref<2x2xf32>
  %counter = memref.get_global @counter : memref<i32>
  %x = memref.load %table[%i, %i] : memref<2x2xf32>
  memref.store %x, %heap[%i] : memref<4xf32>
  memref.copy %in, %local : memref<4xf32> to memref<4xf32>
  %y = call @external(%i, %local) : (index, memref<4xf32>) -> f32
  memref.dealloc %heap : memref<4xf32>
  return
}

func.func @control(%x: f32, %p: i1, %i: index) -> f32 {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  %loop:2 = scf.for %n = %c1 to %c8 step %c1 iter_args(%sum = %x, %last = %i) -> (f32, index) {
    %more = arith.addf %sum, %x : f32
    scf.yield %more, %n : f32, index
  }
  %either = scf.if %p -> f32 {
    scf.yield %loop#0 : f32
  } else {
    scf.yield %x : f32
  }
  %case = scf.index_switch %loop#1 -> f32
  case 3 {
    scf.yield %either : f32
  }
  default {
    scf.yield %x : f32
  }
  %last = scf.while (%value = %case) : (f32) -> f32 {
    scf.condition(%p) %value : f32
  } do {
  ^bb0(%value: f32):
    %square = arith.mulf %value, %value : f32
    scf.yield %square : f32
  }
  return %last : f32
}

// What stays is joined to the rest by casts.
func.func @partly(%n: index, %m: memref<4xf32>) -> index {
  %twice = affine.apply affine_map<(i) -> (i * 2)>(%n)
  affine.for %i = 0 to 4 {
    %x = memref.load %m[%i] : memref<4xf32>
    affine.store %x, %m[3 - %i] : memref<4xf32>
  }
  return %twice : index
}

// A constant that fits needs no test before its cast. The sum folds, and the cast has seen it as it was.
func.func @float_that_fits() -> i32 {
  %two = arith.constant 2.0 : f32
  %four = arith.addf %two, %two : f32
  %whole = arith.fptoui %four : f32 to i32
  return %whole : i32
}
