// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @below {{takes and gives only types of the llvm dialect, which `index` is not}}
llvm.func @f(index)

// -----

// expected-error @below {{has at most one result}}
llvm.func @f() -> (i32, i32)

// -----

// expected-error @below {{`...` must come last}}
llvm.func @f(..., i32)

// -----

// expected-error @below {{has one length}}
llvm.func @f(!llvm.array<2 x 3 x f32>)

// -----

// expected-error @below {{no value has the type}}
llvm.func @f(!llvm.struct<(void)>)

// -----

llvm.func @f(%a: i32) -> i64 {
  // expected-error @below {{but `@f` returns}}
  llvm.return %a : i32
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{a signless integer, or a vector of them with one dimension}}
  %0 = llvm.add %i, %i : index
  return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{has no member at this position}}
  %0 = llvm.extractvalue %s[2] : !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{has `i32` for a member of type `f32`}}
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i32, f32)>) -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{with an operand}}
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{calls a variadic function, so it must state that function's type}}
  %0 = llvm.call @printf(%p) : (!llvm.ptr) -> i32
  llvm.return
}

// -----

func.func private @g()
llvm.func @f() {
  // expected-error @below {{which is a `func.func` and not a `llvm.func`}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{finds no global or function called}}
  %0 = llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

// expected-error @below {{holds a string, so its type must be}}
llvm.mlir.global constant @text("abc") : !llvm.array<2 x i8>

// -----

llvm.func @f() {
  // expected-error @below {{cannot give}}
  %0 = llvm.mlir.constant(1.0 : f32) : f64
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{casts pointers only to pointers}}
  %0 = llvm.bitcast %p : !llvm.ptr to i64
  llvm.return
}
