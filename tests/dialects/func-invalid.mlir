// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @+1 {{has no body, so it cannot be public}}
func.func @declared()

// -----

// expected-error @+1 {{body cannot be empty}}
func.func @empty() {}

// -----

// expected-error @+1 {{takes only argument attributes that start with a dialect}}
func.func private @f(i32 {plain})

// -----

// expected-error @+1 {{takes only result attributes that start with a dialect}}
func.func private @f() -> (i32 {plain})

// -----

// expected-error @+1 {{has 1 argument, but `arg_attrs` has 2 entries}}
func.func private @f(i32) attributes {arg_attrs = [{}, {}]}

// -----

// expected-error @+1 {{has an entry block with `f32` as argument 0, but its type says `i32`}}
func.func @f(i32) {
^entry(%x: f32):
  return
}

// -----

// expected-error @+1 {{has an entry block with 0 arguments, but its type says 1}}
func.func @f(i32) {
  return
}

// -----

// expected-note @+1 {{declared here}}
func.func @f() -> i32 {
  // expected-error @+1 {{gives 0 results, but `@f` returns 1}}
  return
}

// -----

// expected-note @+1 {{declared here}}
func.func @f(%x: f32) -> i32 {
  // expected-error @+1 {{gives `f32` as result 0, but `@f` returns `i32`}}
  return %x : f32
}

// -----

func.func @f() {
  // expected-error @+1 {{refers to `@g`, which the nearest module does not define}}
  call @g() : () -> ()
  return
}

// -----

func.func private @outer()
module {
  func.func @f() {
    // expected-error @+1 {{which the nearest module does not define}}
    call @outer() : () -> ()
    return
  }
}

// -----

// expected-note @+1 {{defined here}}
memref.global @g : memref<f32>
func.func @f() {
  // expected-error @+1 {{is a `memref.global` and not a `func.func`}}
  call @g() : () -> ()
  return
}

// -----

// expected-note @+1 {{the callee is defined here}}
func.func private @g(i32)
func.func @f(%x: f32) {
  // expected-error @+1 {{passes `f32` as argument 0, but the callee takes `i32`}}
  call @g(%x) : (f32) -> ()
  return
}

// -----

// expected-note @+1 {{the callee is defined here}}
func.func private @g() -> i32
func.func @f() {
  // expected-error @+1 {{expects 0 results, but the callee returns 1}}
  call @g() : () -> ()
  return
}

// -----

func.func @f(%g: (i32) -> ()) {
  // expected-error @+1 {{passes 0 arguments, but the callee takes 1}}
  "func.call_indirect"(%g) : ((i32) -> ()) -> ()
  return
}

// -----

// expected-note @+1 {{defined here}}
func.func @f() {
  // expected-error @+1 {{has the type `(i32) -> ()`, but its function has `() -> ()`}}
  %g = constant @f : (i32) -> ()
  return
}

// -----

// expected-error @+1 {{takes only attributes that start with a dialect}}
module attributes {plain} {}

// -----

func.func @f(%x: i32) {
  // expected-error @+1 {{needs at least one result}}
  "builtin.unrealized_conversion_cast"(%x) : (i32) -> ()
  return
}
