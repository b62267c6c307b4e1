// RUN: backview %s --buffer-deallocation-pipeline --split-input-file
// RUN: backview %s --buffer-deallocation-pipeline=private-function-dynamic-ownership --split-input-file
// RUN: backview %s --expand-realloc=emit-deallocs=false --ownership-based-buffer-deallocation --split-input-file

func.func @temporary_and_result(%in: memref<4xf32>) -> memref<4xf32> {
  %temporary = memref.alloc() : memref<4xf32>
  %result = memref.alloc() : memref<4xf32>
  %stack = memref.alloca() : memref<4xf32>
  memref.copy %in, %stack : memref<4xf32> to memref<4xf32>
  memref.copy %stack, %temporary : memref<4xf32> to memref<4xf32>
  memref.copy %temporary, %result : memref<4xf32> to memref<4xf32>
  return %result : memref<4xf32>
}

// -----

func.func private @maybe_new(%in: memref<4xf32>, %p: i1) -> memref<4xf32> {
  %chosen = scf.if %p -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %in, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  } else {
    scf.yield %in : memref<4xf32>
  }
  return %chosen : memref<4xf32>
}

func.func @caller(%in: memref<4xf32>, %p: i1, %i: index) -> f32 {
  %got = call @maybe_new(%in, %p) : (memref<4xf32>, i1) -> memref<4xf32>
  %x = memref.load %got[%i] : memref<4xf32>
  return %x : f32
}

// -----

func.func @new_in_each_round(%n: index, %out: memref<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<4xf32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    memref.copy %old, %new : memref<4xf32> to memref<4xf32>
    scf.yield %new : memref<4xf32>
  }
  memref.copy %last, %out : memref<4xf32> to memref<4xf32>
  return
}

// -----

func.func @branches(%p: i1, %in: memref<?xf32>, %n: index, %out: memref<?xf32>) {
  %own = memref.alloc(%n) : memref<?xf32>
  %either = arith.select %p, %own, %in : memref<?xf32>
  cf.cond_br %p, ^grow, ^end(%either : memref<?xf32>)
^grow:
  %longer = memref.realloc %own(%n) : memref<?xf32> to memref<?xf32>
  cf.br ^end(%longer : memref<?xf32>)
^end(%buffer: memref<?xf32>):
  memref.copy %buffer, %out : memref<?xf32> to memref<?xf32>
  return
}

// -----

func.func @manual(%out: memref<4xf32>) {
  %buffer = memref.alloc() {bufferization.manual_deallocation} : memref<4xf32>
  memref.copy %buffer, %out : memref<4xf32> to memref<4xf32>
  memref.dealloc %buffer {bufferization.manual_deallocation} : memref<4xf32>
  return
}
