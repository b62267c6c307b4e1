// RUN: backview %s --convert-scf-to-cf

func.func @for_loops(%n: index, %k: i32, %a: f32) -> f32 {
  %r = scf.for %i = %n to %n step %n iter_args(%x = %a) -> f32 {
    scf.for unsigned %j = %k to %k step %k : i32 {
    }
    %y = arith.addf %x, %x : f32
    scf.yield %y : f32
  }
  return %r : f32
}

func.func @conditionals(%c: i1, %a: f32, %b: f32) -> f32 {
  scf.if %c {
    "some.effect"() : () -> ()
  }
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %r = scf.if %not -> f32 {
    scf.yield %a : f32
  } else {
    %x = scf.execute_region -> f32 {
      cf.cond_br %c, ^left, ^right
    ^left:
      scf.yield %a : f32
    ^right:
      scf.yield %b : f32
    }
    scf.yield %x : f32
  }
  return %r : f32
}

func.func @while_loops(%a: i32) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> f32 {
    %c, %v = "some.condition"(%x) : (i32) -> (i1, f32)
    scf.condition(%c) %v : f32
  } do {
  ^bb0(%y: f32):
    %next = arith.fptosi %y : f32 to i32
    scf.yield %next : i32
  }
  %do_while = scf.while (%x = %a) : (i32) -> i32 {
    %c, %v = "some.condition"(%x, %r) : (i32, f32) -> (i1, i32)
    scf.condition(%c) %v : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }
  return %do_while : i32
}

func.func @grids(%n: index, %a: f32) -> (f32, index) {
  scf.forall (%i, %j) in (4, %n) {
    "some.use"(%i, %j) : (index, index) -> ()
  }
  %r:2 = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%a, %n) -> (f32, index) {
    scf.reduce(%a, %j : f32, index) {
    ^bb0(%x: f32, %y: f32):
      %sum = arith.addf %x, %y : f32
      scf.reduce.return %sum : f32
    }, {
    ^bb0(%x: index, %y: index):
      %most = arith.maxsi %x, %y : index
      scf.reduce.return %most : index
    }
  }
  return %r#0, %r#1 : f32, index
}
