// RUN: backview %s --run=branches --arg="9 : i32"
// RUN: backview %s --run=branches --arg="-1 : i32"
// RUN: backview %s --run=factorial --arg="21 : i64"
// RUN: backview %s --run=collatz --arg="27 : i32"
// RUN: backview %s --run=swaps_in_a_loop
// RUN: backview %s --run=unsigned_loop
// RUN: backview %s --run=parallel_sums
// RUN: backview %s --run=regions
// RUN: backview %s --run=indirect

func.func @branches(%n: i32) -> i32 {
  %one = arith.constant 1 : i32
  cf.switch %n : i32, [default: ^other, -1: ^done(%one : i32), 4: ^done(%n : i32)]
^other:
  %square = arith.muli %n, %n : i32
  %small = arith.cmpi slt, %square, %one : i32
  cf.cond_br %small, ^done(%one : i32), ^done(%square : i32)
^done(%r: i32):
  return %r : i32
}

func.func @factorial(%n: i64) -> i64 {
  %one = arith.constant 1 : i64
  %done = arith.cmpi sle, %n, %one : i64
  %r = scf.if %done -> i64 {
    scf.yield %one : i64
  } else {
    %less = arith.subi %n, %one : i64
    %rest = func.call @factorial(%less) : (i64) -> i64
    %product = arith.muli %n, %rest : i64
    scf.yield %product : i64
  }
  return %r : i64
}

func.func @collatz(%start: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %three = arith.constant 3 : i32
  %r:2 = scf.while (%n = %start, %steps = %zero) : (i32, i32) -> (i32, i32) {
    %more = arith.cmpi sgt, %n, %one : i32
    scf.condition(%more) %steps, %n : i32, i32
  } do {
  ^round(%steps: i32, %n: i32):
    %odd = arith.trunci %n : i32 to i1
    %half = arith.shrsi %n, %one : i32
    %triple = arith.muli %n, %three : i32
    %up = arith.addi %triple, %one : i32
    %next = arith.select %odd, %up, %half : i32
    %count = arith.addi %steps, %one : i32
    scf.yield %next, %count : i32, i32
  }
  return %r#0 : i32
}

func.func @swaps_in_a_loop(%a: f32, %b: f32) -> (f32, f32) {
  %from = arith.constant -4 : index
  %to = arith.constant 3 : index
  %step = arith.constant 3 : index
  %r:2 = scf.for %i = %from to %to step %step iter_args(%x = %a, %y = %b) -> (f32, f32) {
    scf.yield %y, %x : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

func.func @unsigned_loop() -> i8 {
  %from = arith.constant 120 : i8
  %to = arith.constant 140 : i8
  %step = arith.constant 7 : i8
  %last = scf.for unsigned %i = %from to %to step %step iter_args(%x = %from) -> (i8) : i8 {
    scf.yield %i : i8
  }
  return %last : i8
}

func.func @parallel_sums(%m: memref<2x3xi32>) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %one = arith.constant 1 : i32
  %r:2 = scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c2) init (%one, %one) -> (i32, i32) {
    %x = memref.load %m[%i, %j] : memref<2x3xi32>
    scf.reduce(%x, %x : i32, i32) {
    ^sum(%a: i32, %b: i32):
      %s = arith.addi %a, %b : i32
      scf.reduce.return %s : i32
    }, {
    ^product(%a: i32, %b: i32):
      %p = arith.muli %a, %b : i32
      scf.reduce.return %p : i32
    }
  }
  scf.forall (%i, %j) = (1, 0) to (2, 3) step (1, 2) {
    memref.store %r#0, %m[%i, %j] : memref<2x3xi32>
  }
  return %r#0, %r#1 : i32, i32
}

func.func @regions(%n: index) -> index {
  %r = scf.execute_region -> index {
    %chosen = scf.index_switch %n -> i1
    case 1 {
      %yes = arith.constant true
      scf.yield %yes : i1
    }
    default {
      %no = arith.constant false
      scf.yield %no : i1
    }
    cf.cond_br %chosen, ^early, ^late
  ^early:
    %ten = arith.constant 10 : index
    scf.yield %ten : index
  ^late:
    scf.yield %n : index
  }
  return %r : index
}

func.func @indirect() -> i64 {
  %f = constant @factorial : (i64) -> i64
  %five = arith.constant 5 : i64
  %r = call_indirect %f(%five) : (i64) -> i64
  return %r : i64
}
