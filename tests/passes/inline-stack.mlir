// RUN: backview %s --split-input-file --keep-names --inline
// DIFFERS: MLIR leaves each `memref.alloca` in the loop, and the compiled program overflows its stack.

func.func private @scratch(%i: index, %v: i32) -> i32 {
  %m = memref.alloca() : memref<1024xi32>
  %n = arith.constant 1024 : index
  %one = arith.constant 1 : i32
  %j = arith.remui %i, %n : index
  memref.store %v, %m[%j] : memref<1024xi32>
  %x = memref.load %m[%j] : memref<1024xi32>
  %y = arith.addi %x, %one : i32
  return %y : i32
}
func.func @main() -> i32 {
  %lo = arith.constant 0 : index
  %hi = arith.constant 20000 : index
  %st = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %r = scf.for %i = %lo to %hi step %st iter_args(%s = %z) -> i32 {
    %t = func.call @scratch(%i, %s) : (index, i32) -> i32
    scf.yield %t : i32
  }
  return %r : i32
}

// -----

func.func private @use(memref<?xf32>)
func.func private @fixed() {
  %buffer = memref.alloca() : memref<8xf32>
  %any = memref.cast %buffer : memref<8xf32> to memref<?xf32>
  call @use(%any) : (memref<?xf32>) -> ()
  return
}
func.func private @sized(%n: index) {
  %buffer = memref.alloca(%n) : memref<?xf32>
  call @use(%buffer) : (memref<?xf32>) -> ()
  return
}

// The buffer of a fixed size leaves a loop of branches. The other call stays.
func.func @branches(%again: i1, %n: index) {
  cf.br ^round
^round:
  call @fixed() : () -> ()
  call @sized(%n) : (index) -> ()
  cf.cond_br %again, ^round, ^done
^done:
  return
}

// Rounds that may run at once cannot share a buffer, so the call stays.
func.func @parallel(%from: index, %to: index, %step: index) {
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    func.call @fixed() : () -> ()
  }
  return
}

// The scope frees the buffer in each round, so the call is inlined, and the scope stays.
func.func @scoped(%from: index, %to: index, %step: index) {
  scf.for %i = %from to %to step %step {
    memref.alloca_scope {
      func.call @sized(%i) : (index) -> ()
    }
  }
  return
}
