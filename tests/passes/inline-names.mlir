// RUN: backview %s --inline --keep-names
// RUN: backview %s --inline --print-steps

func.func private @moved(%a: i32) -> i32 {
  %r = arith.muli %a, %a : i32
  %0:2 = arith.mului_extended %r, %a : i32
  %same = arith.subi %0#0, %0#1 : i32
  return %same : i32
}

func.func @values(%a: i32) -> i32 {
  %same = call @moved(%a) : (i32) -> i32
  %r = arith.addi %same, %a : i32
  %0 = arith.xori %r, %same : i32
  return %0 : i32
}

func.func private @effect()

func.func private @branches(%c: i1) {
  cf.cond_br %c, ^then, ^done
^then:
  call @effect() : () -> ()
  cf.br ^done
^done:
  return
}

func.func @blocks(%c: i1, %d: i1) {
  call @branches(%c) : (i1) -> ()
  cf.cond_br %d, ^then, ^done
^then:
  call @effect() : () -> ()
  cf.br ^done
^done:
  return
}
