// RUN: backview %s --expand-strided-metadata --split-input-file

func.func @subview(%m: memref<?x?xf32, strided<[?, ?], offset: ?>>, %i: index, %n: index) -> memref<?xf32, strided<[?], offset: ?>> {
  %row = memref.subview %m[%i, 2] [1, %n] [1, 3] : memref<?x?xf32, strided<[?, ?], offset: ?>> to memref<?xf32, strided<[?], offset: ?>>
  return %row : memref<?xf32, strided<[?], offset: ?>>
}

// -----

func.func @reshapes(%m: memref<?x6xf32>, %n: index) -> (memref<2x?x3x2xf32>, memref<?xf32>) {
  %split = memref.expand_shape %m [[0, 1], [2, 3]] output_shape [2, %n, 3, 2] : memref<?x6xf32> into memref<2x?x3x2xf32>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  return %split, %flat : memref<2x?x3x2xf32>, memref<?xf32>
}

// -----

memref.global "private" @table : memref<2x3xf32> = uninitialized

func.func @whole_buffers(%n: index) -> (memref<f32>, index, index, memref<f32>, index) {
  %new = memref.alloc(%n) : memref<4x?x2xf32>
  %base, %offset, %sizes:3, %strides:3 = memref.extract_strided_metadata %new : memref<4x?x2xf32> -> memref<f32>, index, index, index, index, index, index, index
  %table = memref.get_global @table : memref<2x3xf32>
  %parts:6 = memref.extract_strided_metadata %table : memref<2x3xf32> -> memref<f32>, index, index, index, index, index
  return %base, %sizes#1, %strides#0, %parts#0, %parts#4 : memref<f32>, index, index, memref<f32>, index
}

// -----

func.func @queries(%m: memref<?xf32>, %i: index) -> (memref<f32, 1>, index, memref<f32>, index, index) {
  %far = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 1>
  %a:4 = memref.extract_strided_metadata %far : memref<?xf32, 1> -> memref<f32, 1>, index, index, index
  %tail = memref.subview %m[%i] [2] [1] : memref<?xf32> to memref<2xf32, strided<[1], offset: ?>>
  %b:4 = memref.extract_strided_metadata %tail : memref<2xf32, strided<[1], offset: ?>> -> memref<f32>, index, index, index
  %c:2 = memref.extract_strided_metadata %b#0 : memref<f32> -> memref<f32>, index
  %address = memref.extract_aligned_pointer_as_index %tail : memref<2xf32, strided<[1], offset: ?>> -> index
  return %a#0, %a#2, %c#0, %b#1, %address : memref<f32, 1>, index, memref<f32>, index, index
}
