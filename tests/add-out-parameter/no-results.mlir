// RUN: not backview %s --split-input-file --keep-names --add-out-parameter=no-results
// DIFFERS: MLIR has no such pass.

// A reshaped input gets no out-parameter, and the caller makes the view. The workspace keeps its role.
func.func private @kernel(%in: memref<2x3xf32>, %work: memref<8xi8> {hacc.arg_type = #hacc.arg_type<workspace>}) -> (memref<?xf32>, memref<2x3xf32>) {
  %flat = memref.collapse_shape %in [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %vague = memref.cast %flat : memref<6xf32> to memref<?xf32>
  %copy = memref.alloc() : memref<2x3xf32>
  memref.copy %in, %copy : memref<2x3xf32> to memref<2x3xf32>
  return %vague, %copy : memref<?xf32>, memref<2x3xf32>
}
func.func @caller(%in: memref<2x3xf32>, %work: memref<8xi8>, %x: f32, %i: index) -> memref<2x3xf32> {
  %view, %copy = call @kernel(%in, %work) : (memref<2x3xf32>, memref<8xi8>) -> (memref<?xf32>, memref<2x3xf32>)
  memref.store %x, %view[%i] : memref<?xf32>
  return %copy : memref<2x3xf32>
}

// -----

func.func @would_lose_a_number(%x: f32) -> f32 {
  %y = arith.negf %x : f32
  return %y : f32
}
