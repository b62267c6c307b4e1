// RUN: backview %s
// RUN: backview %s --mlir-print-local-scope

"t.simple"() {flag, same = unit, yes = true, no = 0 : i1, type = (i1) -> i8, "odd name" = @f} : () -> ()
"t.strings"() {plain = "a b", escapes = "\"\\\n\t\00\7f", script = "缓冲区", typed = "x" : i8} : () -> ()
"t.symbols"() {nested = @outer::@inner::@f, quoted = @"not a word"::@"0"} : () -> ()

// In a list, `i64` and `f64` go without saying, unless the float is in hex.
"t.lists"() {list = [1, 1 : i32, 1.5, 1.5 : f32, 0x7FF0000000000000 : f64, [], [{}], {b = 1, a = 2.0}]} : () -> ()

"t.integer_bounds"() {list = [
  255 : i8, -128 : i8, 255 : ui8, 127 : si8, -1 : si1, 1 : ui1, 0 : i0, 0xFF : i9,
  -9223372036854775808 : index, 18446744073709551615, 18446744073709551615 : ui64,
  340282366920938463463374607431768211455 : ui128, -170141183460469231731687303715884105728 : i128]} : () -> ()

// Six digits if they give the value back; else all; and hex if those have no point.
"t.floats"() {list = [
  0.0, -0.0, 1., 0.1, 0.1 : f32, 0.3333333333333333, 3.14159274 : f32, 1234567.0, 1234567.5, 16777217.0 : f32,
  1.0e300, 4.9e-324, 0.000123456789, 0.00123456789, 1.0e39 : f32, 0x7FC00001 : f32, 65504.0 : f16, 0.1 : bf16,
  0.1 : tf32, 0x3FFBCCCCCCCCCCCCD000 : f80, 0x3FFB999999999999A000000000000000 : f128, 448.0 : f8E4M3FN, 0x80 : f8E5M2FNUZ, 0.25 : f8E8M0FNU, 6.0 : f4E2M1FN]} : () -> ()

"t.arrays"() {
  empty = array<i64>, booleans = array<i1: true, false>, bytes = array<i8: -128, 255>, unsigned = array<ui8: 255>,
  floats = array<f32: 1.5, 0x7F800000>, halves = array<f16: 0.1>, wide = array<i128: -1>} : () -> ()

"t.dense"() {
  nested = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>,
  splat = dense<[7, 7]> : vector<2xindex>,
  scalable = dense<1.5> : vector<[4]xf32>,
  none = dense<[[], []]> : tensor<2x0xi8>,
  scalar = dense<true> : tensor<i1>,
  complex = dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>,
  strings = dense<["a", "\n"]> : tensor<2x!t.string>,
  odd_width = dense<[-1, 3]> : tensor<2xi3>,
  wide = dense<[-1, 36893488147419103232]> : tensor<2xi70>,
  hex = dense<"0x0100FFFF"> : tensor<2xi16>,
  hex_splat = dense<"0x0000803F"> : tensor<9xf32>,
  hex_bits = dense<"0x0D02"> : tensor<10xi1>} : () -> ()

// More than a hundred elements are printed in hex, booleans eight to a byte.
"t.long"() {
  hundred = dense<"0x0102030405060708090A0B0C0D"> : tensor<100xi1>,
  more = dense<"0x0102030405060708090A0B0C0D"> : tensor<101xi1>} : () -> ()

"t.sparse"() {
  matrix = sparse<[[0, 1], [2, 2]], [1.5, 2.5]> : tensor<3x3xf32>,
  flat = sparse<[0, 2], 7> : tensor<3xi8>,
  single = sparse<1, 4> : tensor<2x2xi8>,
  none = sparse<> : tensor<2xi8>} : () -> ()

"t.distinct"() {list = [distinct[9]<>, distinct[4]<1 : i8>, distinct[9]<>, distinct[5]<1 : i8>]} : () -> ()
"t.dialects"() {a = #arith.fastmath<nnan, ninf>, b = #arith<overflow<nuw>>, c = #ub.poison} : () -> ()
