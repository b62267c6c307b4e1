// RUN: backview %s --buffer-results-to-out-params --split-input-file --verify-diagnostics
// DIFFERS: MLIR converts the last three, and so changes what they compute.

// expected-error @below {{cannot give `@spaced` out-parameters: a caller can make a buffer with the identity layout or a fully dynamic one, but not `memref<2xf32, strided<[2]>>`}}
func.func private @spaced(%m: memref<2xf32, strided<[2]>>) -> memref<2xf32, strided<[2]>> {
  return %m : memref<2xf32, strided<[2]>>
}

// -----

// expected-note @below {{`@sized` is defined here}}
func.func private @sized(%n: index) -> memref<?xf32> {
  %m = memref.alloc(%n) : memref<?xf32>
  return %m : memref<?xf32>
}
func.func @caller(%n: index) {
  // expected-error @below {{cannot give `@sized` out-parameters: this call cannot know the size of `%m`}}
  %m = call @sized(%n) : (index) -> memref<?xf32>
  return
}

// -----

// expected-note @below {{`@make` is defined here}}
func.func private @make() -> memref<2xf32> {
  %m = memref.alloc() : memref<2xf32>
  return %m : memref<2xf32>
}
func.func @address() {
  // expected-error @below {{cannot give `@make` out-parameters: its address is taken here, and calls through that would keep the old signature}}
  %f = constant @make : () -> memref<2xf32>
  %m = call_indirect %f() : () -> memref<2xf32>
  return
}

// -----

// expected-note @below {{`@id` is defined here}}
func.func private @id(%a: memref<1xi32>) -> memref<1xi32> { return %a : memref<1xi32> }
func.func @kernel(%a: memref<1xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %v = arith.constant 42 : i32
  // expected-error @below {{`%b` would no longer share memory with the input `%a`, and this caller can tell}}
  %b = call @id(%a) : (memref<1xi32>) -> memref<1xi32>
  // expected-note @below {{one is written here}}
  memref.store %v, %b[%c0] : memref<1xi32>
  // expected-note @below {{the other is used here}}
  %r = memref.load %a[%c0] : memref<1xi32>
  return %r : i32
}

// -----

memref.global @state : memref<f32> = dense<1.0>
func.func private @global() -> memref<f32> {
  %state = memref.get_global @state : memref<f32>
  return %state : memref<f32>
}
func.func @writes_the_global(%x: f32) {
  // expected-error @below {{`%m` would no longer share memory with the global `@state`}}
  %m = call @global() : () -> memref<f32>
  memref.store %x, %m[] : memref<f32>
  return
}

// -----

func.func private @kept(%slot: memref<memref<f32>>) -> memref<f32> {
  %m = memref.alloc() : memref<f32>
  memref.store %m, %slot[] : memref<memref<f32>>
  return %m : memref<f32>
}
func.func @writes_what_is_kept(%slot: memref<memref<f32>>, %x: f32) {
  // expected-error @below {{`%m` would no longer share memory with memory of unknown origin}}
  %m = call @kept(%slot) : (memref<memref<f32>>) -> memref<f32>
  memref.store %x, %m[] : memref<f32>
  return
}
