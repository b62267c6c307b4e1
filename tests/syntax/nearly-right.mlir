// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @+1 {{is a curly quote}}
"t.op"() {a = “text”} : () -> ()

// -----

// expected-error @+1 {{only a plain `"` closes}}
"t.op"() {a = "text”} : () -> ()

// -----

// expected-error @+1 {{is a single quote}}
"t.op"() {a = 'text'} : () -> ()

// -----

// expected-error @+1 {{a typographic dash}}
"t.op"() {a = −1} : () -> ()

// -----

// expected-error @+1 {{a full-width character, where MLIR needs a plain `,`}}
"t.op"() {a = [1，2]} : () -> ()

// -----

// expected-error @+1 {{a multiplication sign}}
"t.op"() : () -> tensor<4×4xf32>

// -----

// expected-error @+1 {{is not ASCII}}
"t.op"() {a = 尺寸} : () -> ()

// -----

// expected-error @+1 {{must be followed by a name}}
"t.op"() {a = % } : () -> ()

// -----

// expected-error @+1 {{now called `func.func`}}
func @f() {}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{now called `arith.addi`}}
  %0 = std.addi %i, %i : i32
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{now called `memref.alloc`}}
  %0 = alloc() : memref<f32>
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{now called `arith.extsi`}}
  %0 = sexti %i : i32 to i64
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{now called `scf.if`}}
  loop.if %i {}
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{now called `tensor.empty`}}
  %0 = linalg.init_tensor [4] : tensor<4xf32>
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{today it is `arith.constant}}
  %0 = constant 1 : i32
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{did you mean `arith.addi`?}}
  %0 = arith.adid %i, %i : i32
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{did you mean `arith.addi`?}}
  %0 = airth.addi %i, %i : i32
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{did you mean one of}}
  yield
}

// -----

func.func @f(%m: memref<6xf32>, %i: i32) {
// expected-error @+1 {{did you mean `%i`?}}
  %0 = arith.addi %ii, %i : i32
  return
}
