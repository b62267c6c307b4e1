// RUN: backview %s --canonicalize
// DIFFERS: MLIR removes the clone, so that the store changes the argument.

func.func @clone_is_written(%in: memref<f32>, %x: f32) -> f32 {
  %copy = bufferization.clone %in : memref<f32> to memref<f32>
  memref.store %x, %copy[] : memref<f32>
  %y = memref.load %copy[] : memref<f32>
  memref.dealloc %copy : memref<f32>
  return %y : f32
}
