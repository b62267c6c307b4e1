// RUN: backview %s

func.func @branches(%c: i1, %a: i32, %b: f32) -> i32 {
  cf.assert %c, "the \"condition\" must hold" {note}
  cf.cond_br %c, ^left(%a, %b : i32, f32), ^right {note}
^left(%x: i32, %y: f32):
  cf.cond_br %c weights([60, 40]), ^right, ^done(%x : i32)
^right:
  cf.br ^done(%a : i32) {note}
^done(%r: i32):
  return %r : i32
}

func.func @switches(%flag: i32, %small: i8, %wide: i64, %a: f32) {
  cf.switch %flag : i32, [
    default: ^one(%a : f32),
    42: ^two(%a, %flag : f32, i32),
    -1: ^none,
    7: ^one(%a : f32)
  ] {note}
^one(%x: f32):
  cf.switch %small : i8, [default: ^none]
^two(%y: f32, %z: i32):
  cf.switch %wide : i64, [default: ^none, 4294967296: ^none]
^none:
  return
}
