// RUN: backview %s --pass-pipeline=builtin.module(func.func(buffer-hoisting))
// RUN: backview %s --pass-pipeline=builtin.module(func.func(buffer-loop-hoisting))

func.func @branches(%p: i1, %in: memref<2xf32>, %out: memref<2xf32>) {
  cf.cond_br %p, ^new, ^end(%in : memref<2xf32>)
^new:
  %new = memref.alloc() : memref<2xf32>
  %local = memref.alloc() : memref<2xf32>
  memref.copy %local, %new : memref<2xf32> to memref<2xf32>
  cf.br ^end(%new : memref<2xf32>)
^end(%chosen: memref<2xf32>):
  %again = scf.if %p -> memref<2xf32> {
    %inner = memref.alloc() : memref<2xf32>
    scf.yield %inner : memref<2xf32>
  } else {
    scf.yield %chosen : memref<2xf32>
  }
  memref.copy %again, %out : memref<2xf32> to memref<2xf32>
  return
}

func.func @loops(%n: index, %in: memref<?xf32>, %out: memref<2xf32>) -> memref<2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %size = memref.dim %in, %c0 : memref<?xf32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %out) -> memref<2xf32> {
    scf.for %j = %c0 to %n step %c1 {
      %scratch = memref.alloc(%size) : memref<?xf32>
      %growing = memref.alloc(%j) : memref<?xf32>
      %small = memref.alloca() : memref<2xf32>
      memref.copy %in, %scratch : memref<?xf32> to memref<?xf32>
    }
    scf.forall (%k) in (4) {
      %private = memref.alloc() : memref<2xf32>
    }
    %carried = memref.alloc() : memref<2xf32>
    scf.yield %carried : memref<2xf32>
  }
  return %last : memref<2xf32>
}
