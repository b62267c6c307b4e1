// RUN: backview %s --fold-memref-alias-ops
// DIFFERS: MLIR drops the wrong unit dimension, or makes ops that do not verify.

!cube = memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>
!row = memref<1x5xi32, strided<[?, ?], offset: ?>>

// The load and the store are of %m[0, %i, 0].
func.func @unit_dims_dropped(%m: !cube, %i: index) -> i32 {
  %z = arith.constant 0 : index
  %s = memref.subview %m[0, 0, 0] [1, 5, 1] [1, 1, 1] : !cube to !row
  %x = memref.load %s[%z, %i] : !row
  memref.store %x, %s[%z, %i] : !row
  return %x : i32
}

// The one subview starts at [0, 2, 0] and has the sizes [1, 3, 1].
func.func @unit_dims_dropped_twice(%m: !cube) -> memref<3xi32, strided<[?], offset: ?>> {
  %s = memref.subview %m[0, 0, 0] [1, 5, 1] [1, 1, 1] : !cube to !row
  %t = memref.subview %s[0, 2] [1, 3] [1, 1] : !row to memref<3xi32, strided<[?], offset: ?>>
  return %t : memref<3xi32, strided<[?], offset: ?>>
}

// The sum of the offsets is static though the type's offset is not, or lies out of bounds.
!part = memref<2xi32, strided<[1], offset: ?>>
func.func @constant_offsets(%m: memref<8xi32>) -> (!part, !part) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %s = memref.subview %m[%c1] [4] [1] : memref<8xi32> to memref<4xi32, strided<[1], offset: ?>>
  %inside = memref.subview %s[1] [2] [1] : memref<4xi32, strided<[1], offset: ?>> to !part
  %outside = memref.subview %s[%c9] [2] [1] : memref<4xi32, strided<[1], offset: ?>> to !part
  return %inside, %outside : !part, !part
}

// A size of 0 is no basis to divide by.
func.func @no_elements(%m: memref<3x0xi32>, %empty: memref<0xi32>, %i: index) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<3x0xi32> into memref<0xi32>
  %x = memref.load %flat[%i] : memref<0xi32>
  %rows = memref.expand_shape %empty [[0, 1]] output_shape [3, 0] : memref<0xi32> into memref<3x0xi32>
  memref.store %x, %rows[%i, %i] : memref<3x0xi32>
  return
}
