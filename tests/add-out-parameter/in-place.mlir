// RUN: backview %s --split-input-file --keep-names --add-out-parameter
// DIFFERS: MLIR has no such pass.

// A reshape of a temporary with two dynamic sizes takes them from the allocation.
func.func @reshape_sizes(%n: index, %m: index, %shape: memref<1xindex>) -> memref<?xf32> {
  %tmp = memref.alloc(%n, %m) : memref<?x?xf32>
  "demo.fill"(%tmp) : (memref<?x?xf32>) -> ()
  %flat = memref.reshape %tmp(%shape) : (memref<?x?xf32>, memref<1xindex>) -> memref<?xf32>
  return %flat : memref<?xf32>
}

// -----

// The sizes of the inner view are known only after the allocation, so the whole chain is inverted at once.
func.func @at_once(%n: index, %m: index, %x: f32) -> memref<?xf32> {
  %c0 = arith.constant 0 : index
  %tmp = memref.alloc(%n, %m) : memref<?x2x?xf32>
  %rows = memref.collapse_shape %tmp [[0, 1], [2]] : memref<?x2x?xf32> into memref<?x?xf32>
  memref.store %x, %rows[%c0, %c0] : memref<?x?xf32>
  %flat = memref.collapse_shape %rows [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  return %flat : memref<?xf32>
}

// -----

// The first buffer is done with before the second is made, so they take turns.
func.func @take_turns(%flag: i1, %x: f32) -> memref<f32> {
  %a = memref.alloc() : memref<f32>
  memref.store %x, %a[] : memref<f32>
  cf.cond_br %flag, ^early, ^late
^early:
  return %a : memref<f32>
^late:
  %b = memref.alloc() : memref<f32>
  memref.store %x, %b[] : memref<f32>
  return %b : memref<f32>
}

// -----

// Tensors are left alone, with a remark.
func.func @tensors(%t: tensor<2xf32>) -> (tensor<2xf32>, memref<2xf32>) {
  %buf = memref.alloc() : memref<2xf32>
  return %t, %buf : tensor<2xf32>, memref<2xf32>
}
