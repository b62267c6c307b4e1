// RUN: backview %s --arith-expand --check
// RUN: backview %s --add-out-parameter=drop-results --memref-copy-to-loops --convert-to-emitc=complete --check

// Of two zeros, these may give either.
func.func @extremes(%x: f32) -> (f32, f32) {
  %size = math.absf %x : f32
  %zero = arith.subf %size, %size : f32
  %minus = arith.negf %zero : f32
  %least = arith.minnumf %minus, %zero : f32
  %most = arith.maxnumf %zero, %minus : f32
  return %least, %most : f32, f32
}

// At 6, rounding the root first gives another float than rounding once.
func.func @inverse_root() -> f32 {
  %six = arith.constant 6.0 : f32
  %inverse = math.rsqrt %six : f32
  return %inverse : f32
}

// In C the out-parameter is a pointer, with gaps between the cells that it leads to.
func.func @every_third(%all: memref<9xf32>) -> memref<3xf32, strided<[3], offset: 1>> {
  %some = memref.subview %all[1] [3] [3] : memref<9xf32> to memref<3xf32, strided<[3], offset: 1>>
  return %some : memref<3xf32, strided<[3], offset: 1>>
}
