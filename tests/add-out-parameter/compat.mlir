// RUN: not backview %s --split-input-file --add-out-parameter=compat
// DIFFERS: MLIR has no such pass.

// AKG's pass erases the reshape while the load still uses it.
func.func @reshape_in_use(%shape: memref<1xindex>, %i: index) -> (memref<1x2xf32>, memref<2xf32>) {
  %buf = memref.alloc() : memref<1x2xf32>
  %flat = memref.reshape %buf(%shape) : (memref<1x2xf32>, memref<1xindex>) -> memref<2xf32>
  %x = memref.load %flat[%i] : memref<2xf32>
  return %buf, %flat : memref<1x2xf32>, memref<2xf32>
}

// -----

// A body that never returns gets tags and no out-parameter.
func.func @forever(%in: memref<f32>) -> memref<f32> {
  cf.br ^loop
^loop:
  cf.br ^loop
}
