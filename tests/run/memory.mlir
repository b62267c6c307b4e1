// RUN: backview %s --run=write_through_a_subview
// RUN: backview %s --run=reshapes
// RUN: backview %s --run=dynamic_reshape
// RUN: backview %s --run=transposed
// RUN: backview %s --run=bytes_as_words
// RUN: backview %s --run=reinterpreted
// RUN: backview %s --run=global_counter
// RUN: backview %s --run=atomics
// RUN: backview %s --run=grown

memref.global "private" @count : memref<2xi32> = dense<[40, 7]>

func.func @write_through_a_subview(%m: memref<4x4xi32>) -> (index, index) {
  %column = memref.subview %m[1, 2] [2, 1] [2, 1] : memref<4x4xi32> to memref<2xi32, strided<[8], offset: 6>>
  %zero = arith.constant 0 : i32
  affine.store %zero, %column[1] : memref<2xi32, strided<[8], offset: 6>>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %column
      : memref<2xi32, strided<[8], offset: 6>> -> memref<i32>, index, index, index
  return %offset, %stride : index, index
}

func.func @reshapes(%m: memref<?x3xf32>) -> (memref<?x2xf32>, index) {
  %flat = memref.collapse_shape %m [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  %c0 = arith.constant 0 : index
  %length = memref.dim %flat, %c0 : memref<?xf32>
  %rows = affine.apply affine_map<()[n] -> (n floordiv 2)>()[%length]
  %pairs = memref.expand_shape %flat [[0, 1]] output_shape [%rows, 2] : memref<?xf32> into memref<?x2xf32>
  %any = memref.cast %pairs : memref<?x2xf32> to memref<*xf32>
  %rank = memref.rank %any : memref<*xf32>
  return %pairs, %rank : memref<?x2xf32>, index
}

func.func @dynamic_reshape(%m: memref<6xf32>) -> memref<?x?xf32> {
  %shape = memref.alloca() : memref<2xindex>
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  affine.store %c3, %shape[0] : memref<2xindex>
  affine.store %c2, %shape[1] : memref<2xindex>
  %r = memref.reshape %m(%shape) : (memref<6xf32>, memref<2xindex>) -> memref<?x?xf32>
  return %r : memref<?x?xf32>
}

func.func @transposed(%m: memref<2x3xi32>) -> memref<3x2xi32> {
  %t = memref.transpose %m (i, j) -> (j, i) : memref<2x3xi32> to memref<3x2xi32, strided<[1, 3]>>
  %r = memref.alloc() : memref<3x2xi32>
  memref.copy %t, %r : memref<3x2xi32, strided<[1, 3]>> to memref<3x2xi32>
  return %r : memref<3x2xi32>
}

func.func @bytes_as_words(%bytes: memref<8xi8>) -> i16 {
  %c2 = arith.constant 2 : index
  %words = memref.view %bytes[%c2][] : memref<8xi8> to memref<3xi16>
  %first = affine.load %words[0] : memref<3xi16>
  affine.store %first, %words[2] : memref<3xi16>
  return %first : i16
}

func.func @reinterpreted(%m: memref<6xi32>) -> memref<2x2xi32, strided<[1, 2], offset: 1>> {
  %r = memref.reinterpret_cast %m to offset: [1], sizes: [2, 2], strides: [1, 2]
      : memref<6xi32> to memref<2x2xi32, strided<[1, 2], offset: 1>>
  return %r : memref<2x2xi32, strided<[1, 2], offset: 1>>
}

func.func @global_counter(%n: i32) -> i32 {
  %once = memref.get_global @count : memref<2xi32>
  affine.store %n, %once[1] : memref<2xi32>
  %again = memref.get_global @count : memref<2xi32>
  %r = affine.load %again[1] : memref<2xi32>
  return %r : i32
}

func.func @atomics(%m: memref<2xi32>, %n: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %old = memref.atomic_rmw addi %n, %m[%c0] : (i32, memref<2xi32>) -> i32
  %other = memref.generic_atomic_rmw %m[%c1] : memref<2xi32> {
  ^update(%x: i32):
    %y = arith.muli %x, %n : i32
    memref.atomic_yield %y : i32
  }
  return %old, %n : i32, i32
}

func.func @grown(%x: f32) -> memref<3xf32> {
  %small = memref.alloc() : memref<2xf32>
  affine.store %x, %small[1] : memref<2xf32>
  %large = memref.realloc %small : memref<2xf32> to memref<3xf32>
  return %large : memref<3xf32>
}
