// RUN: backview %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @below {{needs 1 size, one for each `?` of `memref<?xf32>`, but has 0}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs 1 symbol in `[]` for the layout of `memref<4xf32, strided<[?]>>`, but has 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs its `alignment` to be a 64-bit integer that is a power of two, but it is `12 : i64`}}
  %0 = memref.alloc() {alignment = 12} : memref<8xf32>
  return
}

// -----

// expected-error @below {{must be inside a function, or another op that frees stack buffers when it ends}}
%0 = memref.alloca() : memref<8xf32>

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{needs 1 size, one for each `?` of `memref<?xf32>`, but has 0}}
  %0 = memref.realloc %v : memref<8xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot change the element type, from `memref<8xf32>` to `memref<8xf64>`}}
  %0 = memref.realloc %v : memref<8xf32> to memref<8xf64>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot change the memory space, from `memref<8xf32>` to `memref<8xf32, 1>`}}
  %0 = memref.realloc %v : memref<8xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%s: memref<8xf32, strided<[2]>>) {
  // expected-error @below {{works on memrefs with the identity layout, which `memref<8xf32, strided<[2]>>` lacks}}
  %0 = memref.realloc %s : memref<8xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

// expected-note @below {{`%m` is defined here}}
func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{needs its `source` to be a memref of rank 1, but it is `memref<4x6xf32>`}}
  %0 = memref.realloc %m : memref<4x6xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%k: i32) {
  // expected-note @below {{the results are declared here}}
  %0 = memref.alloca_scope -> f32 {
    // expected-error @below {{yields `i32`, but its `memref.alloca_scope` returns `f32`}}
    memref.alloca_scope.return %k : i32
  }
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %i: index) {
  // expected-error @below {{needs 2 indices for `memref<4x6xf32>`, but has 1}}
  %0 = memref.load %m[%i] : memref<4x6xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @below {{needs 1 index for `memref<8xf32>`, but has 2}}
  memref.store %x, %v[%i, %i] : memref<8xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index, %k: i32) {
  // expected-error @below {{needs its `value` to be the element type of its `memref`, `f32`, but it is `i32`}}
  "memref.store"(%k, %v, %i) : (i32, memref<8xf32>, index) -> ()
  return
}

// -----

func.func @f(%m: memref<4x6xf32>, %v: memref<8xf32>) {
  // expected-error @below {{needs one shape, but has `memref<4x6xf32>` and `memref<8xf32>`}}
  memref.copy %m, %v : memref<4x6xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%d: memref<?xf32>, %t: memref<1xi32>) {
  // expected-error @below {{cannot change the element type, from `memref<?xf32>` to `memref<1xi32>`}}
  memref.copy %d, %t : memref<?xf32> to memref<1xi32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{needs a locality from 0 to 3, but has 4}}
  memref.prefetch %v[%i], read, locality<4>, data : memref<8xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{expected `read` or `write`, found `fetch`}}
  memref.prefetch %v[%i], fetch, locality<1>, data : memref<8xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{needs 1 index for `memref<8xf32>`, but has 0}}
  memref.prefetch %v[], read, locality<1>, data : memref<8xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @below {{has `addi`, which is for integers, on `f32`}}
  %0 = memref.atomic_rmw addi %x, %v[%i] : (f32, memref<8xf32>) -> f32
  return
}

// -----

func.func @f(%t: memref<1xi32>, %i: index, %k: i32) {
  // expected-error @below {{has `mulf`, which is for floats, on `i32`}}
  %0 = memref.atomic_rmw mulf %k, %t[%i] : (i32, memref<1xi32>) -> i32
  return
}

// -----

func.func @f(%v: memref<8xf32>, %x: f32) {
  // expected-error @below {{needs 1 index for `memref<8xf32>`, but has 0}}
  %0 = memref.atomic_rmw addf %x, %v[] : (f32, memref<8xf32>) -> f32
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index, %x: f32) {
  // expected-error @below {{needs a body that takes the element, `f32`, but it takes `i32`}}
  %0 = memref.generic_atomic_rmw %v[%i] : memref<8xf32> {
  ^bb0(%old: i32):
    memref.atomic_yield %x : f32
  }
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index, %k: i32) {
  // expected-note @below {{the results are declared here}}
  %0 = memref.generic_atomic_rmw %v[%i] : memref<8xf32> {
  ^bb0(%old: f32):
    // expected-error @below {{yields `i32`, but its `memref.generic_atomic_rmw` returns `f32`}}
    memref.atomic_yield %k : i32
  }
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-note @below {{the atomic update is here}}
  %0 = memref.generic_atomic_rmw %v[%i] : memref<8xf32> {
  ^bb0(%old: f32):
    // expected-error @below {{may run its body more than once, so `memref.store` must not have side effects}}
    memref.store %old, %v[%i] : memref<8xf32>
    memref.atomic_yield %old : f32
  }
  return
}

// -----

func.func @f(%v: memref<8xf32>, %t: memref<1xi32>, %i: index) {
  // expected-error @below {{needs 1 index for `memref<8xf32>`, but has 2}}
  memref.dma_start %v[%i, %i], %v[%i], %i, %t[%i] : memref<8xf32>, memref<8xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %t: memref<1xi32>, %i: index) {
  // expected-error @below {{takes two operands for a stride, or none, but has 1 after its tag}}
  memref.dma_start %v[%i], %v[%i], %i, %t[%i], %i : memref<8xf32>, memref<8xf32>, memref<1xi32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %t: memref<1xi32>, %i: index) {
  // expected-error @below {{expected the types of the source, the target and the tag, found `memref<8xf32>` and `memref<8xf32>`}}
  memref.dma_start %v[%i], %v[%i], %i, %t[%i] : memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @f(%i: index, %x: f32, %z: memref<f32>) {
  // expected-error @below {{needs a ranked memref as its source, but has `f32`}}
  "memref.dma_start"(%x, %z, %i, %z) : (f32, memref<f32>, index, memref<f32>) -> ()
  return
}

// -----

func.func @f(%k: i32, %z: memref<f32>) {
  // expected-error @below {{needs 1 operand of type `index` for its number of elements, but has `i32`}}
  "memref.dma_start"(%z, %z, %k, %z) : (memref<f32>, memref<f32>, i32, memref<f32>) -> ()
  return
}

// -----

func.func @f(%i: index, %z: memref<f32>) {
  // expected-error @below {{has no operand left for its tag}}
  "memref.dma_start"(%z, %z, %i) : (memref<f32>, memref<f32>, index) -> ()
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index, %z: memref<f32>) {
  // expected-error @below {{has too few operands for its tag}}
  "memref.dma_start"(%z, %z, %i, %v) : (memref<f32>, memref<f32>, index, memref<8xf32>) -> ()
  return
}

// -----

func.func @f(%t: memref<1xi32>, %i: index) {
  // expected-error @below {{needs 1 index for `memref<1xi32>`, but has 0}}
  memref.dma_wait %t[], %i : memref<1xi32>
  return
}

// -----

// expected-error @below {{a global must be a memref of static shape, not `memref<?xf32>`}}
memref.global @g : memref<?xf32>

// -----

// expected-error @below {{must be a memref of static shape, but is `f32`}}
"memref.global"() <{sym_name = "g", type = f32}> : () -> ()

// -----

// expected-error @below {{starts as `uninitialized` or as `dense<...>` elements, not as `"text" : tensor<8xf32>`}}
memref.global @g : memref<8xf32> = "text"

// -----

// expected-error @below {{is `memref<8xf32>`, so it cannot start with the elements of `tensor<2xf32>`}}
"memref.global"() <{sym_name = "g", type = memref<8xf32>, initial_value = dense<1.0> : tensor<2xf32>}> : () -> ()

// -----

func.func @f() {
  // expected-error @below {{finds no `memref.global` called `@missing`}}
  %0 = memref.get_global @missing : memref<8xf32>
  return
}

// -----

// expected-note @below {{`@f` is defined here}}
func.func @f() {
  // expected-error @below {{needs a `memref.global`, but `@f` is a `func.func`}}
  %0 = memref.get_global @f : memref<8xf32>
  return
}

// -----

// expected-note @below {{`@g` is defined here}}
memref.global @g : memref<2xf32>
// expected-error @below {{gives `memref<8xf32>`, but `@g` is `memref<2xf32>`}}
%0 = memref.get_global @g : memref<8xf32>

// -----

// expected-note @below {{`%z` is defined here}}
func.func @f(%i: index, %z: memref<f32>) {
  // expected-error @below {{needs its `source` to be a memref whose rank is not 0, but it is `memref<f32>`}}
  %0 = memref.dim %z, %i : memref<f32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{needs an alignment that is a power of two, but has 24}}
  %0 = memref.assume_alignment %v, 24 : memref<8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{needs at least one buffer}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{must give back what it takes, `memref<8xf32>`, but gives `memref<?xf32>`}}
  %0 = "memref.distinct_objects"(%v) : (memref<8xf32>) -> memref<?xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{has 4 results for `memref<8xf32>`, not 2}}
  %0:2 = memref.extract_strided_metadata %v : memref<8xf32> -> memref<f32>, index
  return
}

// -----

func.func @f(%z: memref<f32>) {
  // expected-error @below {{gives `memref<f32>` as the base of `memref<f32>`, not `memref<f64>`}}
  %0:2 = memref.extract_strided_metadata %z : memref<f32> -> memref<f64>, index
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot change the shape, from `memref<8xf32>` to `memref<9xf32>`}}
  %0 = memref.cast %v : memref<8xf32> to memref<9xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot change the element type, from `memref<8xf32>` to `memref<8xi32>`}}
  %0 = memref.cast %v : memref<8xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{cannot change the memory space, from `memref<8xf32>` to `memref<8xf32, 1>`}}
  %0 = memref.cast %v : memref<8xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%s: memref<8xf32, strided<[2]>>) {
  // expected-error @below {{cannot change the offset or strides, from `memref<8xf32, strided<[2]>>` to `memref<8xf32>`}}
  %0 = memref.cast %s : memref<8xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @f(%u: memref<*xf32>) {
  // expected-error @below {{needs a rank on one side, but has `memref<*xf32>` and `memref<*xf32>`}}
  %0 = memref.cast %u : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{can change only the memory space, not `memref<8xf32>` to `memref<?xf32, 1>`}}
  %0 = memref.memory_space_cast %v : memref<8xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{sets size `?` where `memref<4xf32>` has 4}}
  %0 = memref.reinterpret_cast %v to offset: [0], sizes: [%i], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{sets offset `2` where `memref<4xf32>` has 0}}
  %0 = memref.reinterpret_cast %v to offset: [2], sizes: [4], strides: [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{sets stride `2` where `memref<4xf32>` has 1}}
  %0 = memref.reinterpret_cast %v to offset: [0], sizes: [4], strides: [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{needs 1 number in `offsets`, but has 2}}
  %0 = memref.reinterpret_cast %v to offset: [0, 0], sizes: [2, 2], strides: [2, 1] : memref<8xf32> to memref<2x2xf32>
  return
}

// -----

// expected-note @below {{`%v` is defined here}}
func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{needs its `source` to be a memref of `i8` of rank 1, but it is `memref<8xf32>`}}
  %0 = memref.view %v[%i][] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%b: memref<64xi8>, %i: index) {
  // expected-error @below {{needs 1 size, one for each `?` of `memref<?xf32>`, but has 0}}
  %0 = memref.view %b[%i][] : memref<64xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%b: memref<64xi8>, %i: index) {
  // expected-error @below {{works on memrefs with the identity layout, which `memref<2xf32, strided<[2]>>` lacks}}
  %0 = memref.view %b[%i][] : memref<64xi8> to memref<2xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{needs 2 numbers in `offsets`, but has 1}}
  %0 = memref.subview %m[0] [2] [1] : memref<4x6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{expected a value or an integer, found `x`}}
  %0 = memref.subview %v[x] [2] [1] : memref<8xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{has -1 among its offsets, which cannot be negative}}
  %0 = memref.subview %v[-1] [2] [1] : memref<8xf32> to memref<2xf32, strided<[1], offset: -1>>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{starts at index 8 of dimension 0, whose size is 8}}
  %0 = memref.subview %v[8] [1] [1] : memref<8xf32> to memref<1xf32, strided<[1], offset: 8>>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{reaches index 8 of dimension 0, whose size is 8}}
  %0 = memref.subview %v[2] [4] [2] : memref<8xf32> to memref<4xf32, strided<[2], offset: 2>>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{gives `memref<4xf32, strided<[1], offset: 2>>`, or that less some dimensions of size 1, not `memref<4xf32>`}}
  %0 = memref.subview %v[2] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{gives `memref<2x1xf32, strided<[6, 1]>>`, or that less some dimensions of size 1, not `memref<2xf32>`}}
  %0 = memref.subview %m[0, 0] [2, 1] [1, 1] : memref<4x6xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{gives `memref<2x2xf32, strided<[6, 1]>>`, or that less some dimensions of size 1, not `memref<2xf32>`}}
  %0 = memref.subview %m[0, 0] [2, 2] [1, 1] : memref<4x6xf32> to memref<2xf32>
  return
}

// -----

// expected-note @below {{`%q` is defined here}}
func.func @f(%q: memref<8xf32, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @below {{needs its `source` to be a ranked memref with a strided layout, but it is `memref<8xf32, affine_map<(d0) -> (d0 mod 2)>>`}}
  %0 = memref.subview %q[0] [2] [1] : memref<8xf32, affine_map<(i) -> (i mod 2)>> to memref<2xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %i: index) {
  // expected-error @below {{has 1 operand in `offsets`, but `static_offsets` calls for 0}}
  %0 = "memref.subview"(%v, %i) <{operandSegmentSizes = array<i32: 1, 1, 0, 0>, static_offsets = array<i64: 0>,
    static_sizes = array<i64: 2>, static_strides = array<i64: 1>}> : (memref<8xf32>, index) -> memref<2xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{goes the wrong way: `memref<2x4xf32>` has more dimensions than `memref<8xf32>`}}
  %0 = memref.collapse_shape %v [[0], [1]] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{has 2 groups of dimensions, but `memref<24xf32>` needs 1}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<4x6xf32> into memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{must list the dimensions in order, but has 1 where 0 belongs}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x6xf32> into memref<24xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{lists 1 dimension, but `memref<4x6xf32>` has 2}}
  %0 = memref.collapse_shape %m [[0]] : memref<4x6xf32> into memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{pairs size `20` in dimension 0 of `memref<20xf32>` with `4x6`}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<20xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{pairs size `?` in dimension 0 of `memref<?xf32>` with `4x6`}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{can pair rank 0 only with sizes of 1, not with `memref<4x6xf32>`}}
  %0 = memref.collapse_shape %m [] : memref<4x6xf32> into memref<f32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{gives `memref<24xf32>`, not `memref<24xf32, strided<[2]>>`}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32, strided<[2]>>
  return
}

// -----

func.func @f(%g: memref<2x3xf32, strided<[4, 1]>>) {
  // expected-error @below {{joins dimensions whose elements are not evenly spaced in `memref<2x3xf32, strided<[4, 1]>>`}}
  %0 = memref.collapse_shape %g [[0, 1]] : memref<2x3xf32, strided<[4, 1]>> into memref<6xf32>
  return
}

// -----

func.func @f(%s: memref<8xf32, strided<[2]>>) {
  // expected-error @below {{gives `memref<2x4xf32, strided<[8, 2]>>`, not `memref<2x4xf32>`}}
  %0 = memref.expand_shape %s [[0, 1]] output_shape [2, 4] : memref<8xf32, strided<[2]>> into memref<2x4xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{needs 2 numbers in `output_shape`, but has 1}}
  %0 = memref.expand_shape %v [[0, 1]] output_shape [8] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>) {
  // expected-error @below {{has `4` in `output_shape` where `memref<2x4xf32>` has 2}}
  %0 = memref.expand_shape %v [[0, 1]] output_shape [4, 2] : memref<8xf32> into memref<2x4xf32>
  return
}

// -----

func.func @f(%v: memref<8xf32>, %t: memref<1xi32>) {
  // expected-error @below {{needs a shape of length 2 for `memref<2x4xf32>`, but has `memref<1xi32>`}}
  %0 = memref.reshape %v(%t) : (memref<8xf32>, memref<1xi32>) -> memref<2x4xf32>
  return
}

// -----

func.func @f(%s: memref<8xf32, strided<[2]>>, %t: memref<1xi32>) {
  // expected-error @below {{works on memrefs with the identity layout, which `memref<8xf32, strided<[2]>>` lacks}}
  %0 = memref.reshape %s(%t) : (memref<8xf32, strided<[2]>>, memref<1xi32>) -> memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{needs a map that lists each dimension of `memref<4x6xf32>` once}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x6xf32> to memref<4x6xf32>
  return
}

// -----

func.func @f(%m: memref<4x6xf32>) {
  // expected-error @below {{gives `memref<6x4xf32, strided<[1, 6]>>`, not `memref<6x4xf32>`}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32>
  return
}
