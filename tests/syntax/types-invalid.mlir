// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @+1 {{at most 16777215 bits}}
"t.op"() : () -> i16777216

// -----

// expected-error @+1 {{expected a type}}
"t.op"() : () -> flaot

// -----

// expected-error @+1 {{did you mean `memref`?}}
"t.op"() : () -> memerf<4xf32>

// -----

// expected-error @+1 {{must be integers or floats}}
"t.op"() : () -> complex<index>

// -----

// expected-error @+1 {{`->` and the result types}}
"t.op"() : () -> ((i1))

// -----

// expected-error @+1 {{`x` after a size}}
"t.op"() : () -> tensor<4f32>

// -----

// expected-error @+1 {{does not fit 64 bits}}
"t.op"() : () -> tensor<9223372036854775808xf32>

// -----

// expected-error @+1 {{a tensor cannot have elements}}
"t.op"() : () -> tensor<4xtuple<>>

// -----

// expected-error @+1 {{cannot have an encoding}}
"t.op"() : () -> tensor<*xf32, 1>

// -----

// expected-error @+1 {{sizes of a vector are static}}
"t.op"() : () -> vector<?xf32>

// -----

// expected-error @+1 {{must be positive}}
"t.op"() : () -> vector<0xf32>

// -----

// expected-error @+1 {{expected `]`}}
"t.op"() : () -> vector<[4xf32>

// -----

// expected-error @+1 {{a vector cannot have elements}}
"t.op"() : () -> vector<4xcomplex<f32>>

// -----

// expected-error @+1 {{a memref cannot have elements}}
"t.op"() : () -> memref<4xtensor<f32>>

// -----

// expected-error @+1 {{has 2 strides, but the memref has rank 1}}
"t.op"() : () -> memref<4xf32, strided<[1, 1]>>

// -----

// expected-error @+1 {{has 1 dimension, but the memref has rank 2}}
"t.op"() : () -> memref<4x4xf32, affine_map<(i) -> (i)>>

// -----

// expected-error @+1 {{cannot have a layout}}
"t.op"() : () -> memref<*xf32, strided<[]>>

// -----

// expected-error @+1 {{must come before}}
"t.op"() : () -> memref<4xf32, 1, strided<[1]>>

// -----

// expected-error @+1 {{only one memory space}}
"t.op"() : () -> memref<4xf32, 1, 2>

// -----

// expected-error @+1 {{a memory space must be}}
"t.op"() : () -> memref<4xf32, 1.0>

// -----

// expected-error @+1 {{an integer or `?`}}
"t.op"() : () -> memref<4xf32, strided<[n]>>

// -----

// expected-error @+1 {{too small}}
"t.op"() : () -> memref<4xf32, strided<[-9223372036854775808]>>

// -----

// expected-error @+1 {{today a layout is written}}
"t.op"() : () -> memref<4xf32, offset: 0, strides: [1]>

// -----

// expected-error @+1 {{has no type `emitc.pointer`}}
"t.op"() : () -> !emitc.pointer<i8>

// -----

// expected-error @+1 {{cannot close a `(`}}
"t.op"() : () -> !t.open<(>

// -----

!word = i16
// expected-error @+1 {{did you mean `!word`?}}
"t.op"() : () -> !wrod
