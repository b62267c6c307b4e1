// RUN: backview %s

func.func @for_loops(%n: index, %m: i32, %a: f32) -> f32 {
  scf.for %i = %n to %n step %n {
    "some.use"(%i) : (index) -> ()
  } {note}
  %r:2 = scf.for unsigned %i = %m to %m step %m iter_args(%x = %a, %y = %m) -> (f32, i32) : i32 {
    scf.yield {note} %x, %i : f32, i32
  }
  return %r#0 : f32
}

func.func @conditionals(%c: i1, %n: index, %a: f32) {
  scf.if %c {
  }
  scf.if %c {
  } else {
    "some.effect"() : () -> ()
  } {note}
  %r = scf.if %c -> f32 {
    scf.yield %a : f32
  } else {
    scf.yield %a : f32
  }
  scf.index_switch %n
  default {
  }
  scf.index_switch %n {note}
  case -1 {
    scf.yield
  }
  default {
    scf.yield {note}
  }
  %s:2 = scf.index_switch %n -> f32, i1
  case 2 {
    scf.yield %r, %c : f32, i1
  }
  default {
    scf.yield %a, %c : f32, i1
  }
  return
}

func.func @regions(%c: i1, %a: f32) {
  scf.execute_region {
    scf.yield
  } {note}
  %r = scf.execute_region -> f32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %a : f32
  }
  return
}

func.func @while_loops(%c: i1, %a: f32, %n: index) {
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  } attributes {note}
  %r:2 = scf.while (%x = %a) : (f32) -> (index, f32) {
    scf.condition(%c) {note} %n, %x : index, f32
  } do {
  ^bb0(%i: index, %y: f32):
    scf.yield %y : f32
  }
  return
}

func.func @parallel_loops(%n: index, %a: f32) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  } {note}
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%a, %n) -> (f32, index) {
    scf.reduce(%a, %i : f32, index) {
    ^bb0(%x: f32, %y: f32):
      scf.reduce.return %x : f32
    }, {
    ^bb0(%x: index, %y: index):
      scf.reduce.return %y {note} : index
    } {note}
  }
  return
}

func.func @forall_loops(%n: index, %t: tensor<?xf32>, %piece: tensor<1xf32>) {
  %zero = arith.constant 0 : index
  scf.forall (%i, %j) in (4, %n) {
  } {note}
  scf.forall (%i) = (%zero) to (8) step (1) {
  }
  %r = scf.forall (%i, %j) = (1, %n) to (%n, 8) step (2, %n) shared_outs(%out = %t) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    } {note}
  }
  return
}
