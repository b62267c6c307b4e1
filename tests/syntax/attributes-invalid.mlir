// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @+1 {{did you mean `dense`?}}
"t.op"() {a = dens<1>} : () -> ()

// -----

// expected-error @+1 {{`b` is given twice}}
"t.op"() {a = {b, b}} : () -> ()

// -----

// expected-error @+1 {{the name of an attribute}}
"t.op"() {a = {""}} : () -> ()

// -----

// expected-error @+1 {{unknown escape}}
"t.op"() {a = "\q"} : () -> ()

// -----

// expected-error @+1 {{a symbol name}}
"t.op"() {a = @a::b} : () -> ()

// -----

// expected-error @+1 {{256 does not fit `i8`}}
"t.op"() {a = 256 : i8} : () -> ()

// -----

// expected-error @+1 {{-129 does not fit}}
"t.op"() {a = -129 : i8} : () -> ()

// -----

// expected-error @+1 {{does not fit}}
"t.op"() {a = 128 : si8} : () -> ()

// -----

// expected-error @+1 {{does not fit}}
"t.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-error @+1 {{does not fit}}
"t.op"() {a = 9223372036854775808 : index} : () -> ()

// -----

// expected-error @+1 {{cannot have type}}
"t.op"() {a = 1 : tuple<>} : () -> ()

// -----

// expected-error @+1 {{is not a value of type}}
"t.op"() {a = 1.5 : i8} : () -> ()

// -----

// expected-error @+1 {{write `1.0`}}
"t.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @+1 {{take no sign}}
"t.op"() {a = -0x1 : f32} : () -> ()

// -----

// expected-error @+1 {{more than the 16 bits}}
"t.op"() {a = 0x10000 : f16} : () -> ()

// -----

// expected-error @+1 {{of whole bytes}}
"t.op"() {a = array<i4: 1>} : () -> ()

// -----

// expected-error @+1 {{`true` or `false`}}
"t.op"() {a = array<i1: 1>} : () -> ()

// -----

// expected-error @+1 {{is not a value of type}}
"t.op"() {a = array<i8: true>} : () -> ()

// -----

// expected-error @+1 {{of static shape}}
"t.op"() {a = dense<1> : i8} : () -> ()

// -----

// expected-error @+1 {{of static shape}}
"t.op"() {a = dense<1> : tensor<?xi8>} : () -> ()

// -----

// expected-error @+1 {{no elements are given}}
"t.op"() {a = dense<> : tensor<1xi8>} : () -> ()

// -----

// expected-error @+1 {{have shape 2, which is not}}
"t.op"() {a = dense<[1, 2]> : tensor<3xi8>} : () -> ()

// -----

// expected-error @+1 {{another shape than the first}}
"t.op"() {a = dense<[[1], 2]> : tensor<2x1xi8>} : () -> ()

// -----

// expected-error @+1 {{must be a pair}}
"t.op"() {a = dense<[1.0, 2.0]> : tensor<2xcomplex<f32>>} : () -> ()

// -----

// expected-error @+1 {{two hex digits for each byte}}
"t.op"() {a = dense<"0x010"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{holds 3 bytes}}
"t.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{index 2 is outside}}
"t.op"() {a = sparse<[[0, 2]], [1]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{a list of 2 numbers}}
"t.op"() {a = sparse<[[0]], [1]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{have shape 1}}
"t.op"() {a = sparse<[[0], [1]], [1]> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{a resource needs a tensor}}
"t.op"() {a = dense_resource<a> : i8} : () -> ()

// -----

// expected-error @+1 {{`distinct[0]` holds}}
"t.op"() {a = [distinct[0]<1>, distinct[0]<2>]} : () -> ()

// -----

// expected-error @+1 {{expected one of}}
"t.op"() {a = #arith.fastmath<quick>} : () -> ()

// -----

// expected-error @+1 {{did you mean `arith.fastmath`?}}
"t.op"() {a = #arith.fastmat<fast>} : () -> ()

// -----

// expected-error @+1 {{`i` is declared twice}}
"t.op"() {a = affine_map<(i, i) -> (i)>} : () -> ()

// -----

// expected-error @+1 {{not among the dimensions}}
"t.op"() {a = affine_map<(i) -> (j)>} : () -> ()

// -----

// expected-error @+1 {{one side of `*`}}
"t.op"() {a = affine_map<(i, j) -> (i * j)>} : () -> ()

// -----

// expected-error @+1 {{the right side of `mod`}}
"t.op"() {a = affine_map<(i, j) -> (i mod j)>} : () -> ()

// -----

// expected-error @+1 {{expected a dimension}}
"t.op"() {a = affine_map<(i) -> (i +)>} : () -> ()

// -----

// expected-error @+1 {{`>=`, `<=` or `==`}}
"t.op"() {a = affine_set<(i) : (i > 0)>} : () -> ()

// -----

// expected-error @+1 {{expected a location}}
"t.op"() {a = loc(nowhere)} : () -> ()

// -----

// expected-error @+1 {{no line or column}}
"t.op"() {a = loc("f":4294967296:1)} : () -> ()

// -----

#one = 1
// expected-error @+1 {{expected a location, found}}
"t.op"() : () -> () loc(#one)

// -----

// expected-error @+1 {{`#never` is not defined}}
"t.op"() : () -> () loc(#never)

// -----

// expected-error @+1 {{`#later` is not defined}}
"t.op"() {a = #later} : () -> ()
#later = 1

// -----

#twice = 1
// expected-error @+1 {{defined twice}}
#twice = 2

// -----

// expected-error @+1 {{cannot have a `.`}}
#a.b = 1

// -----

// expected-error @+1 {{`dialect_resources` or}}
{-# resources: {} #-}

// -----

// expected-error @+1 {{has no resources}}
{-# dialect_resources: {arith: {a: true}} #-}

// -----

// expected-error @+1 {{a string of hex digits}}
{-# dialect_resources: {builtin: {a: true}} #-}

// -----

// expected-error @+1 {{a power of two}}
{-# dialect_resources: {builtin: {a: "0x03000000"}} #-}
