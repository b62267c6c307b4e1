// One of each thing that bytecode has an encoding for.
"t.types"() {
  scalars = [i0, i1, si8, ui200, index, bf16, f16, f32, f64, f80, f128, tf32, f8E5M2, none, complex<f32>],
  shaped = [tensor<?x2xf32>, tensor<2xi8, "e">, tensor<*xi1>, vector<2x[4]xf32>, vector<3xi8>, memref<*xf32>, memref<*xf32, 1>,
            memref<2xf32>, memref<?xf32, strided<[2], offset: ?>, 3>],
  others = [tuple<i32, f32>, (i32) -> (f32, f64), !t.own<"a">]
} : () -> ()
"t.attrs"() <{own = 1}> {
  numbers = [true, -3 : i8, 200 : ui8, -70000 : i32, 5 : index, -1 : i200, 0 : i100, -9223372036854775808, 1.5 : f16, -2.0, 1.0 : f80, 0.5 : f8E5M2],
  strings = ["", "a\00\FF", "typed" : i32, @f, @a::@b::@c, unit, #t.own<1>],
  arrays = [array<i1: true, false>, array<i8>, array<i16: -2>, array<i128: -1>, array<f32: 1.5, 2.0>],
  elements = [dense<[true, false, true, true, false, false, true, false, true]> : tensor<9xi1>, dense<true> : tensor<20xi1>,
              dense<> : tensor<0xi32>, dense<[1.0, 2.0]> : vector<2xf64>, dense<(1, 2)> : tensor<3xcomplex<i16>>,
              dense<["a", "b"]> : tensor<2x!t.s>, dense<"a"> : tensor<2x!t.s>, sparse<[[0, 1], [1, 0]], [5, 6]> : tensor<2x2xi32>,
              dense_resource<blob> : tensor<2xi32>, dense_resource<elided> : tensor<9xi8>],
  distinct = [distinct[0]<>, distinct[1]<1>, distinct[0]<>],
  affine = [affine_map<(d0)[s0] -> (d0 + s0)>, affine_set<(d0) : (d0 >= 0)>]
} : () -> () loc(fused<"why">[callsite("f"("a.py":1:2) at "b.py":3:4 to :9), "c.py":1:2 to 3:4, fused["d", "e.py":7]])
func.func @f(%m: memref<8xi32> loc(unknown), %n: index) -> i32 {
  cf.br ^first
^last:
  %view = memref.subview %m[%n] [2] [1] : memref<8xi32> to memref<2xi32, strided<[1], offset: ?>>
  %flat = affine.linearize_index disjoint [%n, %n] by (2, 4) : index
  %twice = arith.addi %sum, %sum overflow<nsw> : i32
  return %sum : i32
^first:
  %zero = arith.constant 0 : i32
  %sum = scf.for %i = %n to %n step %n iter_args(%so_far = %zero) -> i32 {
    %x = memref.load %m[%n] : memref<8xi32>
    %y = arith.addi %x, %zero : i32
    scf.yield %y : i32
  }
  cf.br ^last
}
{-#
  dialect_resources: { builtin: { blob: "0x080000000100000002000000" } },
  external_resources: { tool: { flag: true, note: "text", data: "0x10000000AB" } }
#-}
