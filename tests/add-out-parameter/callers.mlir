// RUN: backview %s --split-input-file --keep-names --add-out-parameter
// DIFFERS: MLIR has no such pass.

// RUN: backview %s --split-input-file --keep-names --add-out-parameter=drop-results --add-out-parameter=drop-results

// Each level passes its own out-parameter on, which needs no size.
func.func @recursive(%n: index, %again: i1) -> memref<?xf32> {
  cf.cond_br %again, ^deeper, ^base
^deeper:
  %false = arith.constant false
  %r = call @recursive(%n, %false) : (index, i1) -> memref<?xf32>
  return %r : memref<?xf32>
^base:
  %buf = memref.alloc(%n) : memref<?xf32>
  return %buf : memref<?xf32>
}

// -----

// What is returned is a view of the call's result, so the callee gets a back-view.
func.func private @external(i32 {demo.note}) -> (i32 {demo.count}, memref<2x3xf32> {demo.buffer})
func.func @wrapper(%x: i32) -> (i32, memref<6xf32>) {
  %count, %grid = call @external(%x) {arg_attrs = [{demo.note}], res_attrs = [{demo.count}, {}]} : (i32) -> (i32, memref<2x3xf32>)
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  return %count, %flat : i32, memref<6xf32>
}

// -----

func.func private @window() -> (memref<2x2xf32, strided<[3, ?], offset: 1>>, memref<2xf32, strided<[?], offset: ?>>)
func.func private @same(%in: memref<2xf32>) -> memref<2xf32> {
  return %in : memref<2xf32>
}
func.func @layouts(%in: memref<2xf32>, %i: index) -> f32 {
  %a, %b = call @window() : () -> (memref<2x2xf32, strided<[3, ?], offset: 1>>, memref<2xf32, strided<[?], offset: ?>>)
  %f = constant @same : (memref<2xf32>) -> memref<2xf32>
  %back = call_indirect %f(%in) : (memref<2xf32>) -> memref<2xf32>
  %x = memref.load %back[%i] : memref<2xf32>
  return %x : f32
}

// -----

// Only the side that was written is used afterwards, so nothing can tell that they have parted.
func.func private @twice() -> (memref<f32>, memref<f32>) {
  %buf = memref.alloc() : memref<f32>
  return %buf, %buf : memref<f32>, memref<f32>
}
func.func @unobserved(%x: f32) -> f32 {
  %p, %q = call @twice() : () -> (memref<f32>, memref<f32>)
  memref.store %x, %p[] : memref<f32>
  %y = memref.load %p[] : memref<f32>
  return %y : f32
}
