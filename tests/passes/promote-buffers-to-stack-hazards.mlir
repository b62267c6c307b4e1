// RUN: backview %s --promote-buffers-to-stack
// DIFFERS: MLIR promotes each of these, and so frees stack memory or uses it after its scope.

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
