// RUN: backview %s --promote-buffers-to-stack
// DIFFERS: MLIR promotes each of these, and so frees stack memory, uses it after its scope, or grows the stack in a loop.

func.func private @frees(%m: memref<2xf32>) {
  memref.dealloc %m : memref<2xf32>
  return
}

func.func @stay_on_the_heap(%slot: memref<memref<2xf32>>) -> f32 {
  %freed_through_a_view = memref.alloc() : memref<2xf32>
  %view = memref.cast %freed_through_a_view : memref<2xf32> to memref<?xf32>
  memref.dealloc %view : memref<?xf32>
  %freed_by_callee = memref.alloc() : memref<2xf32>
  call @frees(%freed_by_callee) : (memref<2xf32>) -> ()
  %kept = memref.alloc() : memref<2xf32>
  memref.store %kept, %slot[] : memref<memref<2xf32>>
  %outside = memref.alloca_scope -> memref<2xf32> {
    %leaves = memref.alloc() : memref<2xf32>
    memref.alloca_scope.return %leaves : memref<2xf32>
  }
  %x = affine.load %outside[0] : memref<2xf32>
  return %x : f32
}

func.func @loops(%again: i1, %n: index) {
  scf.for %i = %n to %n step %n {
    %each_round = memref.alloc() : memref<3xf32>
  }
  cf.br ^round
^round:
  %each_jump = memref.alloc() : memref<4xf32>
  cf.cond_br %again, ^round, ^done
^done:
  return
}

func.func @freed_on_a_condition(%owned: i1) {
  %buffer = memref.alloc() : memref<2xf32>
  bufferization.dealloc (%buffer : memref<2xf32>) if (%owned)
  return
}
