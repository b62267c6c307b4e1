// RUN: backview %s --fold-memref-alias-ops

func.func @subview(%m: memref<20x30xf32>, %start: index, %step: index, %i: index) {
  %view = memref.subview %m[%start, 3] [%i, %i] [2, %step] : memref<20x30xf32> to memref<?x?xf32, strided<[60, ?], offset: ?>>
  %x = memref.load %view[%i, %i] {nontemporal = true} : memref<?x?xf32, strided<[60, ?], offset: ?>>
  %column = memref.subview %m[1, 7] [5, 1] [1, 1] : memref<20x30xf32> to memref<5xf32, strided<[30], offset: 37>>
  memref.store %x, %column[%i] : memref<5xf32, strided<[30], offset: 37>>
  return
}

func.func @expansion(%m: memref<?x5xf32>, %scalar: memref<f32>, %n: index, %i: index, %j: index) {
  %view = memref.expand_shape %m [[0, 1], [2]] output_shape [%n, 4, 5] : memref<?x5xf32> into memref<?x4x5xf32>
  %x = memref.load %view[%i, %j, %i] : memref<?x4x5xf32>
  %unit = memref.expand_shape %scalar [] output_shape [1] : memref<f32> into memref<1xf32>
  memref.store %x, %unit[%i] : memref<1xf32>
  return
}

func.func @collapse(%m: memref<3x?x5xf32>, %fixed: memref<2x3xf32>, %unit: memref<1x1xf32>, %i: index, %j: index) {
  %view = memref.collapse_shape %m [[0, 1], [2]] : memref<3x?x5xf32> into memref<?x5xf32>
  %x = memref.load %view[%i, %j] : memref<?x5xf32>
  %flat = memref.collapse_shape %fixed [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  memref.store %x, %flat[%i] : memref<6xf32>
  %scalar = memref.collapse_shape %unit [] : memref<1x1xf32> into memref<f32>
  memref.store %x, %scalar[] : memref<f32>
  return
}

func.func @subviews(%m: memref<9x20x30xf32>, %i: index)
    -> (memref<2xf32, strided<[30], offset: ?>>, memref<2xf32, strided<[2], offset: 1263>>) {
  %plane = memref.subview %m[2, 2, 3] [1, 8, 8] [1, 1, 1] : memref<9x20x30xf32> to memref<8x8xf32, strided<[30, 1], offset: 1263>>
  %column = memref.subview %plane[%i, 4] [2, 1] [1, 1]
    : memref<8x8xf32, strided<[30, 1], offset: 1263>> to memref<2xf32, strided<[30], offset: ?>>
  %spaced = memref.subview %plane[0, 0] [1, 2] [1, 2]
    : memref<8x8xf32, strided<[30, 1], offset: 1263>> to memref<2xf32, strided<[2], offset: 1263>>
  return %column, %spaced : memref<2xf32, strided<[30], offset: ?>>, memref<2xf32, strided<[2], offset: 1263>>
}

func.func @other_views_and_accesses(%m: memref<2x3xf32>, %i: index) -> (f32, f32) {
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %x = memref.load %turned[%i, %i] : memref<3x2xf32, strided<[1, 3]>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %y = affine.load %flat[%i] : memref<6xf32>
  return %x, %y : f32, f32
}

// Either unit dimension could be the one dropped. It is the last, whose stride in %m the result lacks.
func.func @either_unit_dimension(%m: memref<?x?x?xf32>, %step: index, %i: index) -> f32 {
  %view = memref.subview %m[0, 2, 3] [4, 1, 1] [1, 1, %step] : memref<?x?x?xf32> to memref<4x1xf32, strided<[?, ?], offset: ?>>
  %x = memref.load %view[%i, %i] : memref<4x1xf32, strided<[?, ?], offset: ?>>
  return %x : f32
}
