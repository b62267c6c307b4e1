// RUN: backview %s --canonicalize

func.func @repeats(%a: memref<f32>, %b: memref<f32>, %p: i1, %q: i1) -> (i1, i1) {
  %owns:2 = bufferization.dealloc (%a, %a : memref<f32>, memref<f32>) if (%p, %q) retain (%b, %b : memref<f32>, memref<f32>)
  return %owns#0, %owns#1 : i1, i1
}

func.func @nothing_owned(%a: memref<f32>, %b: memref<f32>) -> i1 {
  %false = arith.constant false
  %owns = bufferization.dealloc (%a : memref<f32>) if (%false) retain (%b : memref<f32>)
  return %owns : i1
}

func.func @only_freed(%p: i1) {
  %new = memref.alloc() : memref<2xf32>
  %parts:4 = memref.extract_strided_metadata %new : memref<2xf32> -> memref<f32>, index, index, index
  bufferization.dealloc (%parts#0 : memref<f32>) if (%p)
  return
}

func.func @original_is_freed(%x: f32) -> memref<f32> {
  %new = memref.alloc() : memref<f32>
  memref.store %x, %new[] : memref<f32>
  %copy = bufferization.clone %new : memref<f32> to memref<f32>
  memref.dealloc %new : memref<f32>
  return %copy : memref<f32>
}

func.func @clone_is_freed(%in: memref<2xf32>, %i: index) -> f32 {
  %any = memref.cast %in : memref<2xf32> to memref<?xf32>
  %copy = bufferization.clone %any : memref<?xf32> to memref<?xf32>
  %x = memref.load %copy[%i] : memref<?xf32>
  memref.dealloc %copy : memref<?xf32>
  return %x : f32
}
