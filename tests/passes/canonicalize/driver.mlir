// RUN: backview %s --canonicalize
// RUN: backview %s --canonicalize="top-down=false"
// RUN: backview %s --canonicalize="region-simplify=disabled"
// RUN: backview %s --canonicalize="region-simplify=aggressive"
// RUN: backview %s --canonicalize="max-iterations=1 max-num-rewrites=1"

func.func @constants_gather(%c: i1) {
  %one = arith.constant 1 : i32
  "some.use"(%one) : (i32) -> ()
  %two = arith.constant 2 : i32
  scf.if %c {
    %two_again = arith.constant 2 : i32
    %three = arith.constant 3 : i32
    "some.use"(%two, %two_again, %three) : (i32, i32, i32) -> ()
  }
  "may.be_isolated"() ({
    %stays_inside = arith.constant 1 : i32
    "some.use"(%stays_inside) : (i32) -> ()
  }) : () -> ()
  return
}

func.func @dead_code(%m: memref<f32>, %a: f32) {
  %x = memref.load %m[] : memref<f32>
  %y = arith.addf %x, %a : f32
  memref.store %a, %m[] : memref<f32>
  %unknown = "may.have_effects"() : () -> f32
  return
^unreachable:
  "some.effect"() : () -> ()
  cf.br ^unreachable
}

func.func @values_that_only_feed_each_other(%a: i32) {
  cf.br ^loop(%a, %a : i32, i32)
^loop(%idle: i32, %needed: i32):
  %next = arith.muli %idle, %idle : i32
  %again, %more = "some.condition"(%needed) : (i32) -> (i1, i32)
  cf.cond_br %again, ^loop(%next, %more : i32, i32), ^done
^done:
  return
}

func.func @blocks_alike(%flag: i32, %a: f32, %b: f32) -> f32 {
  cf.switch %flag : i32, [default: ^left, 1: ^right, 2: ^unlike]
^left:
  %x = "some.value"(%a, %flag, %a) : (f32, i32, f32) -> f32
  return %x : f32
^right:
  %y = "some.value"(%b, %flag, %b) : (f32, i32, f32) -> f32
  return %y : f32
^unlike:
  %z = "some.value"(%b, %flag, %b) : (f32, i32, f32) -> f32
  return %a : f32
}

func.func @uniform_argument(%c: i1, %a: f32, %b: f32) -> (f32, f32) {
  cf.cond_br %c, ^done(%a, %a : f32, f32), ^other
^other:
  "some.effect"() : () -> ()
  cf.br ^done(%a, %b : f32, f32)
^done(%same: f32, %varies: f32):
  return %same, %varies : f32, f32
}
