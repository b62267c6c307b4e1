// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

memref.global "private" constant @table : memref<2x2xi16> = dense<[[1, 2], [3, 4]]> {alignment = 16}
memref.global @scratch : memref<3xf64, 2> = uninitialized
memref.global constant @elsewhere : memref<f32>

func.func @buffers(%n: index, %x: f32) -> f32 {
  %heap = memref.alloc(%n) {alignment = 32} : memref<?x3xf32>
  %shifted = memref.alloc()[%n] : memref<5xf32, affine_map<(i)[base] -> (i + base)>>
  %spaced = memref.alloca()[%n, %n] : memref<5xf32, strided<[?], offset: ?>, 1>
  %row = memref.alloc() : memref<5xf32>
  %longer = memref.realloc %row (%n) {alignment = 8} : memref<5xf32> to memref<?xf32>
  %shorter = memref.realloc %longer : memref<?xf32> to memref<2xf32>
  memref.dealloc %heap : memref<?x3xf32>
  memref.alloca_scope {
    %inner = memref.alloca() : memref<i1>
  } {note}
  %same = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  }
  %table = memref.get_global @table : memref<2x2xi16>
  return %same : f32
}

func.func @accesses(%m: memref<?x3xf32>, %k: memref<7x?xf32>, %counts: memref<3xi32>, %i: index, %one: i32) {
  %x = memref.load %m[%i, %i] {nontemporal = true, alignment = 4} : memref<?x3xf32>
  memref.store %x, %k[%i, %i] {nontemporal = false} : memref<7x?xf32>
  memref.copy %m, %k : memref<?x3xf32> to memref<7x?xf32>
  memref.prefetch %m[%i, %i], read, locality<0>, instr : memref<?x3xf32>
  memref.prefetch %m[%i, %i], write, locality<3>, data : memref<?x3xf32>
  %old = memref.atomic_rmw maxu %one, %counts[%i] : (i32, memref<3xi32>) -> i32
  %was = memref.atomic_rmw "assign" %x, %m[%i, %i] : (f32, memref<?x3xf32>) -> f32
  %new = memref.generic_atomic_rmw %counts[%i] : memref<3xi32> {
  ^bb0(%current: i32):
    %sum = arith.addi %current, %one : i32
    memref.atomic_yield %sum : i32
  } {note}
  memref.dma_start %m[%i, %i], %k[%i, %i], %i, %counts[%i] : memref<?x3xf32>, memref<7x?xf32>, memref<3xi32>
  memref.dma_start %m[%i, %i], %k[%i, %i], %i, %counts[%i], %i, %i : memref<?x3xf32>, memref<7x?xf32>, memref<3xi32>
  memref.dma_wait %counts[%i], %i : memref<3xi32>
  return
}

func.func @metadata(%m: memref<?x3xf32, 1>, %any: memref<*xf32>, %scalar: memref<i8>, %i: index) {
  %size = memref.dim {note} %m, %i : memref<?x3xf32, 1>
  %rank = memref.rank %any : memref<*xf32>
  %address = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  %parts:6 = memref.extract_strided_metadata %m : memref<?x3xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  %base, %offset = memref.extract_strided_metadata %scalar : memref<i8> -> memref<i8>, index
  %aligned = memref.assume_alignment %m, 64 : memref<?x3xf32, 1>
  %a, %b = memref.distinct_objects %m, %scalar : memref<?x3xf32, 1>, memref<i8>
  return
}

func.func @casts(%m: memref<6x10xf32>, %bytes: memref<?xi8>, %shape: memref<3xi32>, %sizes: memref<?xindex>, %i: index) {
  %vague = memref.cast %m : memref<6x10xf32> to memref<?x10xf32, strided<[?, 1], offset: ?>>
  %mapped = memref.cast %m : memref<6x10xf32> to memref<6x10xf32, affine_map<(i, j) -> (i * 10 + j)>>
  %any = memref.cast %m : memref<6x10xf32> to memref<*xf32>
  %far = memref.memory_space_cast %any : memref<*xf32> to memref<*xf32, 3>
  %band = memref.reinterpret_cast %any to offset: [%i], sizes: [5, %i], strides: [11, -1]
    : memref<*xf32> to memref<5x?xf32, strided<[11, -1], offset: ?>>
  %floats = memref.view %bytes[%i][%i] : memref<?xi8> to memref<2x?xf64>
  %cube = memref.reshape %m(%shape) : (memref<6x10xf32>, memref<3xi32>) -> memref<?x?x5xf32>
  %shapeless = memref.reshape %any(%sizes) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  %flipped = memref.transpose %m (i, j) -> (j, i) : memref<6x10xf32> to memref<10x6xf32, strided<[1, 10]>>
  return
}

func.func @subviews(%m: memref<6x10xf32>, %cube: memref<?x4x5xf32>, %i: index) {
  %box = memref.subview %m[1, 2] [2, 3] [3, 2] : memref<6x10xf32> to memref<2x3xf32, strided<[30, 2], offset: 12>>
  %moving = memref.subview %m[%i, 0] [2, %i] [1, %i] : memref<6x10xf32> to memref<2x?xf32, strided<[10, ?], offset: ?>>
  %column = memref.subview %m[0, 9] [6, 1] [1, 1] : memref<6x10xf32> to memref<6xf32, strided<[10], offset: 9>>
  %cell = memref.subview %m[5, 9] [1, 1] [1, 1] : memref<6x10xf32> to memref<f32, strided<[], offset: 59>>
  %backwards = memref.subview %m[5, 0] [6, 10] [-1, 1] : memref<6x10xf32> to memref<6x10xf32, strided<[-10, 1], offset: 50>>
  %top = memref.subview %m[0, 0] [2, 10] [1, 1] : memref<6x10xf32> to memref<2x10xf32>
  // Only the strides say which of two unit dimensions stays.
  %first = memref.subview %cube[0, 0, 0] [1, 1, 5] [1, 1, 1] : memref<?x4x5xf32> to memref<1x5xf32, strided<[20, 1]>>
  %second = memref.subview %cube[0, 0, 0] [1, 1, 5] [1, 1, 1] : memref<?x4x5xf32> to memref<1x5xf32, strided<[5, 1]>>
  return
}

func.func @regroupings(%m: memref<?x4x5xf32>, %wide: memref<3x1x4xf32, strided<[8, 77, 2], offset: 5>>,
                       %unit: memref<1x1xf32>, %plain: memref<6xf32, strided<[1]>>, %n: index) {
  %flat = memref.collapse_shape %m [[0, 1], [2]] : memref<?x4x5xf32> into memref<?x5xf32>
  %split = memref.expand_shape %flat [[0, 1], [2]] output_shape [%n, %n, 5] : memref<?x5xf32> into memref<?x?x5xf32>
  %line = memref.collapse_shape %wide [[0, 1, 2]]
    : memref<3x1x4xf32, strided<[8, 77, 2], offset: 5>> into memref<12xf32, strided<[2], offset: 5>>
  %pairs = memref.expand_shape %line [[0, 1]] output_shape [6, 2]
    : memref<12xf32, strided<[2], offset: 5>> into memref<6x2xf32, strided<[4, 2], offset: 5>>
  %scalar = memref.collapse_shape %unit [] : memref<1x1xf32> into memref<f32>
  %again = memref.expand_shape %scalar [] output_shape [1] : memref<f32> into memref<1xf32>
  %rows = memref.expand_shape %plain [[0, 1]] output_shape [2, 3] : memref<6xf32, strided<[1]>> into memref<2x3xf32>
  return
}
