// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @+1 {{belongs directly in `func.func`, not in `builtin.module`}}
func.return

// -----

func.func @f() {
  // expected-error @+1 {{no op may follow it}}
  "func.return"() : () -> ()
  // expected-note @+1 {{follows it}}
  %x = arith.constant 0 : i32
}

// -----

// expected-error @+1 {{ends with `arith.constant`, which is no terminator}}
func.func @f() {
  // expected-note @+1 {{ends here}}
  %x = arith.constant 0 : i32
}

// -----

// expected-error @+1 {{has an empty block}}
func.func @f() {
  return
^empty:
}

// -----

func.func @f() {
^entry:
  // expected-error @+1 {{nothing may jump to an entry block}}
  cf.br ^entry
}

// -----

func.func @f() {
  // expected-error @+1 {{passes 0 values to `^next`, which takes 1}}
  cf.br ^next
^next(%x: i32):
  return
}

// -----

func.func @f(%y: f32) {
  // expected-error @+1 {{passes `f32` for `%x` of `^next`, which is `i32`}}
  cf.br ^next(%y : f32)
// expected-note @+1 {{declared here}}
^next(%x: i32):
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 successor, but has 0}}
  "cf.br"() : () -> ()
}

// -----

// expected-error @+1 {{needs 1 region, but has 0}}
"builtin.module"() : () -> ()

// -----

// expected-error @+1 {{needs one block in its `bodyRegion`, but has 2}}
module {
^a:
^b:
}

// -----

// expected-error @+1 {{takes no arguments in its region}}
module {
^a(%x: i32):
}

// -----

// expected-note @+1 {{first defined here}}
func.func private @f()
// expected-error @+1 {{defines `@f` a second time}}
func.func private @f()

// -----

// expected-error @+1 {{has the visibility `secret`}}
module @m attributes {sym_visibility = "secret"} {}

// -----

func.func @f() {
  // expected-error @+1 {{is a symbol, and `func.func` holds no symbols}}
  func.func private @inner()
  return
}
