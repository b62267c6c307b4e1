// RUN: backview %s --canonicalize --split-input-file
// DIFFERS: MLIR's rewrite of each of these reads other elements, or does not verify.

// Equal types do not mean equal strides: this must stay.
!vague = memref<4xf32, strided<[?], offset: ?>>
func.func @other_strides(%m: !vague, %stride: index) -> !vague {
  %view = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [%stride] : !vague to !vague
  return %view : !vague
}

// -----

// The same holds of a subview that runs backwards.
!mapped = memref<4xf32, affine_map<(i)[base, step] -> (i * step + base)>>
func.func @backwards(%m: !mapped) -> !mapped {
  %view = memref.subview %m[3] [4] [-1] : !mapped to !mapped
  return %view : !mapped
}

// -----

// Dimension 2 is the one dropped, so the sharper type is 1x5 with strides [35, 7].
!cube = memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
func.func @last_dimension_dropped(%m: memref<3x5x7xf32>) -> memref<1x5xf32, strided<[?, ?], offset: ?>> {
  %vague = memref.cast %m : memref<3x5x7xf32> to !cube
  %view = memref.subview %vague[0, 0, 0] [1, 5, 1] [1, 1, 1] : !cube to memref<1x5xf32, strided<[?, ?], offset: ?>>
  return %view : memref<1x5xf32, strided<[?, ?], offset: ?>>
}

// -----

// Size 1 of the view is %n.
!cube = memref<?x?x?xf32, strided<[?, ?, ?], offset: ?>>
func.func @size_after_dropping(%m: !cube, %n: index) -> index {
  %c1 = arith.constant 1 : index
  %view = memref.subview %m[0, 0, 0] [1, %n, 1] [1, 1, 1] : !cube to memref<1x?xf32, strided<[?, ?], offset: ?>>
  %size = memref.dim %view, %c1 : memref<1x?xf32, strided<[?, ?], offset: ?>>
  return %size : index
}

// -----

// An empty buffer does not settle its other size: the result has %n rows.
func.func @no_elements(%m: memref<?x0xf32>, %n: index) -> memref<?x0xf32> {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x0xf32> into memref<?xf32>
  %rows = memref.expand_shape %flat [[0, 1]] output_shape [%n, 0] : memref<?xf32> into memref<?x0xf32>
  return %rows : memref<?x0xf32>
}

// -----

// Code that is undefined if it runs must still verify, since it may never run.
func.func @never_run(%four: memref<4xf32>, %eight: memref<8xf32>)
    -> (memref<8xf32>, memref<8xf32>, memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>) {
  %minus = arith.constant -1 : index
  %vague = memref.cast %four : memref<4xf32> to memref<?xf32>
  %longer = memref.cast %vague : memref<?xf32> to memref<8xf32>
  %outside = memref.subview %vague[0] [8] [1] : memref<?xf32> to memref<8xf32>
  memref.copy %vague, %eight : memref<?xf32> to memref<8xf32>
  %negative = memref.reinterpret_cast %four to offset: [%minus], sizes: [%minus], strides: [1]
    : memref<4xf32> to memref<?xf32, strided<[1], offset: ?>>
  %bytes = memref.alloc() : memref<16xi8>
  %view = memref.view %bytes[%minus][%minus] : memref<16xi8> to memref<?xf32>
  return %longer, %outside, %negative, %view
    : memref<8xf32>, memref<8xf32>, memref<?xf32, strided<[1], offset: ?>>, memref<?xf32>
}

// -----

// A view needs a rank and the identity layout, which only the casts give.
func.func @view_of_cast(%any: memref<*xi8>, %spaced: memref<8xi8, strided<[?]>>, %n: index) -> (memref<2xi16>, memref<2xi16>) {
  %ranked = memref.cast %any : memref<*xi8> to memref<8xi8>
  %first = memref.view %ranked[%n][] : memref<8xi8> to memref<2xi16>
  %dense = memref.cast %spaced : memref<8xi8, strided<[?]>> to memref<8xi8>
  %second = memref.view %dense[%n][] : memref<8xi8> to memref<2xi16>
  return %first, %second : memref<2xi16>, memref<2xi16>
}

// -----

// The first and the last dimension have equal strides, and only dropping the last gives this type.
func.func @equal_strides(%m: memref<1x5x1xf32, strided<[1, 7, 1]>>) -> memref<1x5xf32, strided<[1, 7]>> {
  %view = memref.subview %m[0, 0, 0] [1, 5, 1] [1, 1, 1] : memref<1x5x1xf32, strided<[1, 7, 1]>> to memref<1x5xf32, strided<[1, 7]>>
  return %view : memref<1x5xf32, strided<[1, 7]>>
}
