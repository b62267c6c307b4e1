// RUN: backview %s

"t.integers"() : () -> (i0, i1, si1, ui7, i64, i129, i16777215, index, none)
"t.floats"() : () -> (f16, bf16, tf32, f32, f64, f80, f128)
"t.small_floats"() : () -> (f8E5M2, f8E4M3, f8E3M4, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E8M0FNU)
"t.tiny_floats"() : () -> (f6E2M3FN, f6E3M2FN, f4E2M1FN)
"t.composites"() : () -> (complex<f32>, complex<ui8>, tuple<>, tuple<i1, tuple<f32>>)
"t.functions"() : () -> (() -> (), (i1) -> (i8), (i1, i8) -> (i1, i8), () -> ((i1) -> i8), ((i1) -> i8) -> i8)
"t.vectors"() : () -> (vector<f32>, vector<4xindex>, vector<[4]xi1>, vector<2 x [ 8 ] x 3 x f16>)
"t.tensors"() : () -> (tensor<f32>, tensor<*xi8>, tensor<?x0x4xvector<2xf32>>, tensor<4xcomplex<f64>, "sparse">)

// The lexer would take `0xf32` and `0x4` for numbers in hex.
"t.zero_sizes"() : () -> (tensor<0xf32>, tensor<0x4xbf16>, memref<0x0xi8>, tensor<9223372036854775807xi1>)

"t.layouts"() : () -> (
  memref<4x?xf32, strided<[?, 1], offset: ?>>,
  memref<4xf32, strided<[-1], offset: 3>>,
  memref<f32, strided<[], offset: 0>>,
  memref<4x4xf32, affine_map<(i, j) -> (j, i)>>)

// An identity map and the space 0 go without saying.
"t.defaults"() : () -> (memref<4xf32, affine_map<(i) -> (i)>, 0>, memref<*xf32, 0 : i32>)
"t.spaces"() : () -> (memref<4xf32, 3>, memref<*xf32, 3 : i32>, memref<4xf32, strided<[2]>, "shared">, memref<i8, {bank = 1}>)
"t.nested"() : () -> memref<2xmemref<*xcomplex<f32>>>

// Only a tuple of more than sixteen gets an alias.
!eight = tuple<i1, i2, i3, i4, i5, i6, i7, i8>
"t.sixteen"() : () -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, !eight>
"t.seventeen"() : () -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, !eight>
