// RUN: backview %s --canonicalize

func.func @users(%m: memref<4xf32>, %any: memref<*xf32>, %slot: memref<memref<?xf32>>, %i: index) -> (f32, f32) {
  %vague = memref.cast %m : memref<4xf32> to memref<?xf32>
  %x = memref.load %vague[%i] : memref<?xf32>
  memref.store %x, %vague[%i] : memref<?xf32>
  memref.prefetch %vague[%i], read, locality<1>, data : memref<?xf32>
  %old = memref.atomic_rmw addf %x, %vague[%i] : (f32, memref<?xf32>) -> f32
  memref.dma_start %vague[%i], %vague[%i], %i, %vague[%i] : memref<?xf32>, memref<?xf32>, memref<?xf32>
  memref.dma_wait %vague[%i], %i : memref<?xf32>
  memref.dealloc %vague : memref<?xf32>
  // What is stored keeps its type, and a load needs a rank.
  memref.store %vague, %slot[] : memref<memref<?xf32>>
  %ranked = memref.cast %any : memref<*xf32> to memref<?xf32>
  %y = memref.load %ranked[%i] : memref<?xf32>
  return %old, %y : f32, f32
}

func.func @chains(%m: memref<4x2xf32>) -> (memref<?x?xf32>, memref<4x2xf32>, memref<4x2xf32, 2>, memref<4x2xf32>) {
  %half = memref.cast %m : memref<4x2xf32> to memref<?x2xf32>
  %whole = memref.cast %half : memref<?x2xf32> to memref<?x?xf32>
  %back = memref.cast %whole : memref<?x?xf32> to memref<4x2xf32>
  %near = memref.memory_space_cast %m : memref<4x2xf32> to memref<4x2xf32, 1>
  %far = memref.memory_space_cast %near : memref<4x2xf32, 1> to memref<4x2xf32, 2>
  %home = memref.memory_space_cast %far : memref<4x2xf32, 2> to memref<4x2xf32>
  return %whole, %back, %far, %home : memref<?x?xf32>, memref<4x2xf32>, memref<4x2xf32, 2>, memref<4x2xf32>
}

func.func @copies(%known: memref<4xf32>, %unknown: memref<?xf32>, %empty: memref<0xf32>) {
  %forgets = memref.cast %known : memref<4xf32> to memref<?xf32>
  %learns = memref.cast %unknown : memref<?xf32> to memref<4xf32>
  memref.copy %forgets, %learns : memref<?xf32> to memref<4xf32>
  memref.copy %forgets, %known : memref<?xf32> to memref<4xf32>
  memref.copy %unknown, %empty : memref<?xf32> to memref<0xf32>
  return
}

func.func @views(%bytes: memref<8xi8>, %n: index) -> (memref<8xi8>, memref<8xi8>, memref<?x?xi16>, memref<2xi16>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %same = memref.view %bytes[%c0][] : memref<8xi8> to memref<8xi8>
  %shifted = memref.view %bytes[%n][] : memref<8xi8> to memref<8xi8>
  %sized = memref.view %bytes[%c0][%c2, %n] : memref<8xi8> to memref<?x?xi16>
  %vague = memref.cast %bytes : memref<8xi8> to memref<?xi8>
  %of_input = memref.view %vague[%n][] : memref<?xi8> to memref<2xi16>
  return %same, %shifted, %sized, %of_input : memref<8xi8>, memref<8xi8>, memref<?x?xi16>, memref<2xi16>
}

func.func @reinterpret_views(%m: memref<8xf32>) -> (memref<2xf32>, memref<2xf32>, memref<2xf32>, memref<8xf32>) {
  %vague = memref.cast %m : memref<8xf32> to memref<?xf32>
  %of_cast = memref.reinterpret_cast %vague to offset: [0], sizes: [2], strides: [1] : memref<?xf32> to memref<2xf32>
  %head = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32>
  %of_head = memref.reinterpret_cast %head to offset: [0], sizes: [2], strides: [1] : memref<4xf32> to memref<2xf32>
  %tail = memref.subview %m[4] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: 4>>
  %of_tail = memref.reinterpret_cast %tail to offset: [0], sizes: [2], strides: [1]
    : memref<4xf32, strided<[1], offset: 4>> to memref<2xf32>
  %all = memref.reinterpret_cast %of_cast to offset: [0], sizes: [8], strides: [1] : memref<2xf32> to memref<8xf32>
  return %of_cast, %of_head, %of_tail, %all : memref<2xf32>, memref<2xf32>, memref<2xf32>, memref<8xf32>
}

!vague = memref<?xf32, strided<[?], offset: ?>>

func.func @reinterpret_parts(%m: memref<?xf32>, %n: index) -> (!vague, !vague, !vague) {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %m : memref<?xf32> -> memref<f32>, index, index, index
  %same = memref.reinterpret_cast %base to offset: [%offset], sizes: [%size], strides: [%stride] : memref<f32> to !vague
  %other = memref.reinterpret_cast %base to offset: [%n], sizes: [%size], strides: [%n] : memref<f32> to !vague
  %c2 = arith.constant 2 : index
  %constant = memref.reinterpret_cast %m to offset: [%c2], sizes: [%c2], strides: [%n] : memref<?xf32> to !vague
  return %same, %other, %constant : !vague, !vague, !vague
}
