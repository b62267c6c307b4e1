// RUN: backview %s --buffer-results-to-out-params --split-input-file --verify-diagnostics

// expected-error @below {{`@spaced` cannot get out-parameters: a caller can make a buffer with the identity layout or a fully dynamic one, but not `memref<2xf32, strided<[2]>>`}}
func.func private @spaced(%m: memref<2xf32, strided<[2]>>) -> memref<2xf32, strided<[2]>> {
  return %m : memref<2xf32, strided<[2]>>
}

// -----

// expected-note @below {{the function is defined here}}
func.func private @sized(%n: index) -> memref<?xf32> {
  %m = memref.alloc(%n) : memref<?xf32>
  return %m : memref<?xf32>
}
func.func @caller(%n: index) {
  // expected-error @below {{`@sized` cannot get out-parameters: this call cannot know the size of `%m`}}
  %m = call @sized(%n) : (index) -> memref<?xf32>
  return
}

// -----

// expected-note @below {{the function is defined here}}
func.func private @make() -> memref<2xf32> {
  %m = memref.alloc() : memref<2xf32>
  return %m : memref<2xf32>
}
func.func @address() -> (() -> memref<2xf32>) {
  // expected-error @below {{`@make` cannot get out-parameters: its address is taken here, and calls through that would keep the old signature}}
  %f = constant @make : () -> memref<2xf32>
  return %f : () -> memref<2xf32>
}

// -----

func.func private @view_of_input(%in: memref<2x2xf32>) -> memref<4xf32> {
  %flat = memref.collapse_shape %in [[0, 1]] : memref<2x2xf32> into memref<4xf32>
  // expected-warning @below {{result 0 becomes a copy, and no longer shares memory with the input `%in`}}
  return %flat : memref<4xf32>
}

// -----

memref.global @state : memref<f32> = dense<1.0>
memref.global constant @table : memref<f32> = dense<2.0>
func.func private @globals() -> (memref<f32>, memref<f32>) {
  %table = memref.get_global @table : memref<f32>
  %state = memref.get_global @state : memref<f32>
  // expected-warning @below {{result 1 becomes a copy, and no longer shares memory with the global `@state`}}
  return %table, %state : memref<f32>, memref<f32>
}

// -----

func.func private @kept(%slot: memref<memref<f32>>) -> memref<f32> {
  %m = memref.alloc() : memref<f32>
  memref.store %m, %slot[] : memref<memref<f32>>
  // expected-warning @below {{result 0 becomes a copy, and no longer shares memory with what `memref.store` kept of it}}
  return %m : memref<f32>
}
