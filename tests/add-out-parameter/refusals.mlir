// RUN: not backview %s --split-input-file --add-out-parameter
// DIFFERS: MLIR has no such pass.

// The caller writes through one result and reads the other.
func.func private @twice(%in: memref<6xf32>) -> (memref<6xf32>, memref<6xf32>) {
  %buf = memref.alloc() : memref<6xf32>
  memref.copy %in, %buf : memref<6xf32> to memref<6xf32>
  return %buf, %buf : memref<6xf32>, memref<6xf32>
}
func.func @kernel(%in: memref<6xf32>, %x: f32) -> f32 {
  %p, %q = call @twice(%in) : (memref<6xf32>) -> (memref<6xf32>, memref<6xf32>)
  affine.store %x, %p[0] : memref<6xf32>
  %v = affine.load %q[0] : memref<6xf32>
  return %v : f32
}

// -----

// The input is written while a result that was a view of it is still to be read.
func.func private @flatten(%in: memref<1x2xf32>) -> memref<2xf32> {
  %flat = memref.collapse_shape %in [[0, 1]] : memref<1x2xf32> into memref<2xf32>
  return %flat : memref<2xf32>
}
func.func @stale(%in: memref<1x2xf32>, %x: f32, %i: index) -> f32 {
  %flat = call @flatten(%in) : (memref<1x2xf32>) -> memref<2xf32>
  memref.store %x, %in[%i, %i] : memref<1x2xf32>
  %y = memref.load %flat[%i] : memref<2xf32>
  return %y : f32
}

// -----

// The write is meant for the global, two calls down.
memref.global @state : memref<f32> = dense<0.0>
func.func private @get() -> memref<f32> {
  %state = memref.get_global @state : memref<f32>
  return %state : memref<f32>
}
func.func private @pass_on() -> memref<f32> {
  %state = call @get() : () -> memref<f32>
  return %state : memref<f32>
}
func.func @set(%x: f32) {
  %state = call @pass_on() : () -> memref<f32>
  memref.store %x, %state[] : memref<f32>
  return
}

// -----

// The middle function can tell only because its caller passes one buffer twice.
func.func private @any_size(%in: memref<1xf32>) -> memref<f32> {
  %one = memref.collapse_shape %in [] : memref<1xf32> into memref<f32>
  return %one : memref<f32>
}
func.func private @middle(%a: memref<1xf32>, %b: memref<1xf32>, %x: f32) -> f32 {
  %one = call @any_size(%a) : (memref<1xf32>) -> memref<f32>
  affine.store %x, %b[0] : memref<1xf32>
  %y = memref.load %one[] : memref<f32>
  return %y : f32
}
func.func @top(%in: memref<1xf32>, %x: f32) -> f32 {
  %y = call @middle(%in, %in, %x) : (memref<1xf32>, memref<1xf32>, f32) -> f32
  return %y : f32
}

// -----

func.func private @sized() -> memref<?xf32>
func.func @unknown_size() {
  %r = call @sized() : () -> memref<?xf32>
  return
}

// -----

func.func private @tiled() -> memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
func.func @unknown_layout() {
  %r = call @tiled() : () -> memref<4xf32, affine_map<(i) -> (i floordiv 2, i mod 2)>>
  return
}

// -----

func.func private @make() -> memref<f32>
func.func @address_returned() -> (() -> memref<f32>) {
  %f = constant @make : () -> memref<f32>
  return %f : () -> memref<f32>
}

// -----

func.func private @make() -> memref<f32>
"demo.launch"() {kernels = [@make]} : () -> ()
