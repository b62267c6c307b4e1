// RUN: backview %s --split-input-file --verify-diagnostics

// expected-error @+1 {{at least one size}}
"t.op"() : () -> !emitc.array<i32>

// -----

// expected-error @+1 {{all must be static}}
"t.op"() : () -> !emitc.array<?xi32>

// -----

// expected-error @+1 {{cannot have elements of type `i4`}}
"t.op"() : () -> !emitc.array<2xi4>

// -----

// expected-error @+1 {{cannot hold an array}}
"t.op"() : () -> !emitc.lvalue<!emitc.array<2xi8>>

// -----

// expected-error @+1 {{a type that C has}}
"t.op"() : () -> !emitc.lvalue<f80>

// -----

// expected-error @+1 {{not to an lvalue}}
"t.op"() : () -> !emitc.ptr<!emitc.lvalue<i8>>

// -----

// expected-error @+1 {{needs its text}}
"t.op"() : () -> !emitc.opaque<"">

// -----

// expected-error @+1 {{cannot end in `*`}}
"t.op"() : () -> !emitc.opaque<"char*">

// -----

func.func @f(%p: !emitc.ptr<i32>) {
// expected-error @+1 {{can add only an integer}}
  %0 = emitc.add %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> i32
  return
}

// -----

func.func @f(%i: i32, %p: !emitc.ptr<i32>) {
// expected-error @+1 {{a pointer only from a pointer}}
  %0 = emitc.sub %i, %p : (i32, !emitc.ptr<i32>) -> i32
  return
}

// -----

func.func @f(%x: f32, %p: !emitc.ptr<i32>) {
// expected-error @+1 {{from a pointer, not `f32`}}
  %0 = emitc.sub %p, %x : (!emitc.ptr<i32>, f32) -> i32
  return
}

// -----

func.func @f(%p: !emitc.ptr<i32>) {
// expected-error @+1 {{subtracts pointers}}
  %0 = emitc.sub %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> f32
  return
}

// -----

func.func @f(%x: f32) {
// expected-error @+1 {{an integer type that C has}}
  %0 = emitc.rem %x, %x : (f32, f32) -> f32
  return
}

// -----

func.func @f(%a: !emitc.array<2x2xi32>) {
// expected-error @+1 {{cannot convert}}
  %0 = emitc.cast %a : !emitc.array<2x2xi32> to !emitc.ptr<i32>
  return
}

// -----

func.func @f() {
// expected-error @+1 {{cannot have a string}}
  %0 = "emitc.constant"() <{value = "1"}> : () -> i32
  return
}

// -----

func.func @f() {
// expected-error @+1 {{needs some text}}
  %0 = "emitc.constant"() <{value = #emitc.opaque<"">}> : () -> i32
  return
}

// -----

func.func @f() {
// expected-error @+1 {{a value of type `i32`, not `i8`}}
  %0 = "emitc.variable"() <{value = 1 : i8}> : () -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f() {
// expected-error @+1 {{needs some text}}
  %0 = emitc.literal "" : i32
  return
}

// -----

func.func @f(%i: i32, %l: !emitc.lvalue<i32>) {
// expected-error @+1 {{a block's argument}}
  emitc.assign %i : i32 to %l : <i32>
  return
}

// -----

func.func @f(%x: f32, %l: !emitc.lvalue<i32>) {
// expected-error @+1 {{but it is `f32`}}
  emitc.assign %x : f32 to %l : <i32>
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{applies `&` or `*`}}
  %0 = emitc.apply "+"(%i) : (i32) -> i32
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{only of an lvalue}}
  %0 = emitc.apply "&"(%i) : (i32) -> !emitc.ptr<i32>
  return
}

// -----

func.func @f(%l: !emitc.lvalue<i32>) {
// expected-error @+1 {{gives a pointer}}
  %0 = emitc.apply "&"(%l) : (!emitc.lvalue<i32>) -> i32
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{only to a pointer}}
  %0 = emitc.apply "*"(%i) : (i32) -> i32
  return
}

// -----

func.func @f(%i: i32, %a: !emitc.array<2x2xi32>) {
// expected-error @+1 {{needs 2 subscripts}}
  %0 = emitc.subscript %a[%i] : (!emitc.array<2x2xi32>, i32) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%x: f32, %p: !emitc.ptr<i32>) {
// expected-error @+1 {{needs integers as subscripts}}
  %0 = emitc.subscript %p[%x] : (!emitc.ptr<i32>, f32) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%i: i32, %p: !emitc.ptr<i32>) {
// expected-error @+1 {{gives an lvalue of `i32`}}
  %0 = emitc.subscript %p[%i] : (!emitc.ptr<i32>, i32) -> !emitc.lvalue<f32>
  return
}

// -----

func.func @f(%l: !emitc.lvalue<i32>) {
// expected-error @+1 {{an lvalue of an opaque type}}
  %0 = "emitc.member"(%l) <{member = "m"}> : (!emitc.lvalue<i32>) -> !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{no operator of C}}
  %r = emitc.expression %i : (i32) -> i32 {
    %0 = arith.addi %i, %i : i32
    yield %0 : i32
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{whose result nothing uses}}
  %r = emitc.expression %i : (i32) -> i32 {
    %0 = unary_minus %i : (i32) -> i32
    %1 = unary_plus %i : (i32) -> i32
    yield %0 : i32
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{has 2 results}}
  %r = emitc.expression %i : (i32) -> i32 {
    %0:2 = call_opaque "two"(%i) : (i32) -> (i32, i32)
    yield %0#0 : i32
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{must yield a value}}
  %r = emitc.expression %i : (i32) -> i32 {
    yield
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{one of its operators}}
  %r = emitc.expression %i : (i32) -> i32 {
    yield %i : i32
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{gives `i32`, but yields `f32`}}
  %r = emitc.expression %i : (i32) -> i32 {
    %0 = cast %i : i32 to f32
    yield %0 : f32
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{more than once, and that calls a function}}
  %r = emitc.expression %i : (i32) -> i32 {
    %0 = call_opaque "next"(%i) : (i32) -> i32
    %1 = add %0, %0 : (i32, i32) -> i32
    yield %1 : i32
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{to take one `i32`}}
  "emitc.for"(%i, %i, %i) ({
  ^entry(%k: index):
    emitc.yield
  }) : (i32, i32, i32) -> ()
  return
}

// -----

func.func @f(%b: i1) {
  emitc.if %b {
// expected-error @+1 {{has no result}}
    yield %b : i1
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{has case 1 twice}}
  emitc.switch %i : i32 case 1 { yield } case 1 { yield } default {}
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{has 1 case value for 0 case regions}}
  "emitc.switch"(%i) <{cases = array<i64: 1>}> ({
    emitc.yield
  }) : (i32) -> ()
  return
}

// -----

func.func @f(%b: i1) {
// expected-error @+1 {{takes no terminator}}
  emitc.do {
    yield
  } while {
    yield %b : i1
  }
  return
}

// -----

func.func @f(%b: i1) {
// expected-error @+1 {{one `emitc.expression`}}
  emitc.do {
    verbatim "x"
  } while {
    yield %b : i1
  }
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{of type `i1`}}
  emitc.do {
    verbatim "x"
  } while {
    %0 = expression %i : (i32) -> i32 {
      %1 = unary_minus %i : (i32) -> i32
      yield %1 : i32
    }
    yield %0 : i32
  }
  return
}

// -----

// expected-error @+1 {{cannot take an lvalue}}
emitc.func private @f(!emitc.lvalue<i8>)

// -----

// expected-error @+1 {{C allows one}}
emitc.func private @f() -> (i8, i8)

// -----

// expected-error @+1 {{cannot return an array}}
emitc.func private @f() -> !emitc.array<2xi8>

// -----

emitc.func @f() -> i8 {
// expected-error @+1 {{returns 1}}
  return
}

// -----

// expected-error @+1 {{does not define}}
emitc.declare_func @nowhere

// -----

func.func @f() {
// expected-error @+1 {{not a `emitc.func`}}
  emitc.call @f() : () -> ()
  return
}

// -----

func.func @f() {
// expected-error @+1 {{needs the name}}
  emitc.call_opaque ""() : () -> ()
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{passes its operand 1}}
  emitc.call_opaque "g"(%i) {args = [1 : index]} : (i32) -> ()
  return
}

// -----

func.func @f() {
// expected-error @+1 {{cannot pass the list}}
  emitc.call_opaque "g"() {args = [[]]} : () -> ()
  return
}

// -----

func.func @f() {
// expected-error @+1 {{as template arguments}}
  emitc.call_opaque "g"() {template_args = ["T"]} : () -> ()
  return
}

// -----

func.func @f() {
// expected-error @+1 {{cannot return an array}}
  %0 = emitc.call_opaque "g"() : () -> !emitc.array<2xi8>
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{2 placeholders for 1 operand}}
  emitc.verbatim "{} {}" args %i : i32
  return
}

// -----

func.func @f(%i: i32) {
// expected-error @+1 {{neither doubled nor closed}}
  emitc.verbatim "{ {}" args %i : i32
  return
}

// -----

// expected-error @+1 {{a type that C has}}
emitc.global @g : f80

// -----

// expected-error @+1 {{both `extern` and `static`}}
emitc.global extern static @g : i8

// -----

// expected-error @+1 {{starts as a number}}
emitc.global @g : i8 = "one"

// -----

// expected-error @+1 {{cannot start as a value of `i16`}}
"emitc.global"() <{sym_name = "g", type = i8, initial_value = 1 : i16}> : () -> ()

// -----

func.func @f() {
// expected-error @+1 {{no such `emitc.global`}}
  %0 = emitc.get_global @g : !emitc.lvalue<i8>
  return
}

// -----

emitc.global @g : i8
func.func @f() {
// expected-error @+1 {{must give `!emitc.lvalue<i8>`}}
  %0 = emitc.get_global @g : !emitc.lvalue<i16>
  return
}

// -----

// expected-error @+1 {{belongs directly in `emitc.class`}}
emitc.field @x : i8

// -----

func.func @f() {
// expected-error @+1 {{no such `emitc.field`}}
  %0 = emitc.get_field @x : i8
  return
}
