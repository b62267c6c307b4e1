// RUN: backview %s --cse --check

// Long loops that are never reached do not count against a function that needs some fuel.
func.func @f() {
  %never = arith.constant false
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 200000 {
  }
  scf.if %never {
    affine.for %i = 0 to 1000000000 {
    }
  }
  %none = arith.addi %zero, %zero : index
  affine.for %i = 0 to %none {
    affine.for %j = 0 to 1000000000 {
    }
  }
  cf.cond_br %never, ^long, ^end
^long:
  affine.for %i = 0 to 1000000000 {
  }
  cf.br ^end
^end:
  return
}
