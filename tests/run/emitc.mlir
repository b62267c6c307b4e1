// RUN: backview %s --run=promotions
// RUN: backview %s --run=wraps --arg="2147483647 : i32"
// RUN: backview %s --run=skips --arg="0 : i32"
// RUN: backview %s --run=pointers
// RUN: backview %s --run=library
// RUN: backview %s --run=skips_what_it_repeats --arg="40 : i32"
// RUN: backview %s --run=converts_cases --arg="4294967295 : ui32"
// RUN: not backview %s --run=unknown_callee

// -1 < 1u is false in C, and 200 + 100 is worked out in `int`.
emitc.func @promotions() -> i32 {
  %minus = emitc.literal "-1" : i32
  %one = emitc.literal "1" : ui32
  %less = emitc.cmp lt, %minus, %one : (i32, ui32) -> i1
  %a = "emitc.constant"() <{value = 200 : ui8}> : () -> ui8
  %b = "emitc.constant"() <{value = #emitc.opaque<"100">}> : () -> ui8
  %sum = emitc.add %a, %b : (ui8, ui8) -> i32
  %r = emitc.add %sum, %less : (i32, i1) -> i32
  emitc.return %r : i32
}

func.func @wraps(%n: i32) -> ui32 {
  %u = emitc.cast %n : i32 to ui32
  %unsigned = emitc.mul %u, %u : (ui32, ui32) -> ui32
  return %unsigned : ui32
}

func.func @skips(%n: i32) -> i32 {
  %r = emitc.expression %n : (i32) -> i32 {
    %q = emitc.div %n, %n : (i32, i32) -> i32
    %c = emitc.cast %n : i32 to i1
    %not = emitc.bitwise_not %n : (i32) -> i32
    %chosen = emitc.conditional %c, %q, %not : i32
    emitc.yield %chosen : i32
  }
  return %r : i32
}

func.func @skips_what_it_repeats(%n: i32) -> i32 {
  %r = emitc.expression %n : (i32) -> i32 {
    %amount = emitc.unary_plus %n : (i32) -> i32
    %width = "emitc.constant"() <{value = 32 : i32}> : () -> i32
    %fits = emitc.cmp lt, %amount, %width : (i32, i32) -> i1
    %shifted = emitc.bitwise_right_shift %n, %amount : (i32, i32) -> i32
    %chosen = emitc.conditional %fits, %shifted, %n : i32
    emitc.yield %chosen : i32
  }
  return %r : i32
}

// For a `uint32_t`, `case -1` is the greatest number.
func.func @converts_cases(%n: ui32) -> ui32 {
  %r = "emitc.variable"() <{value = 0 : ui32}> : () -> !emitc.lvalue<ui32>
  emitc.switch %n : ui32
  case -1 {
    emitc.assign %n : ui32 to %r : <ui32>
    emitc.yield
  }
  default {
    emitc.yield
  }
  %value = emitc.load %r : <ui32>
  return %value : ui32
}

func.func @pointers(%m: !emitc.array<2x3xi32>) -> i32 {
  %c0 = emitc.literal "0" : index
  %c2 = emitc.literal "2" : index
  %c6 = emitc.literal "6" : index
  %sum = "emitc.variable"() <{value = 0 : i32}> : () -> !emitc.lvalue<i32>
  %first = emitc.subscript %m[%c0, %c0] : (!emitc.array<2x3xi32>, index, index) -> !emitc.lvalue<i32>
  %p = emitc.address_of %first : !emitc.lvalue<i32>
  emitc.for %i = %c0 to %c6 step %c2 {
    %place = emitc.subscript %p[%i] : (!emitc.ptr<i32>, index) -> !emitc.lvalue<i32>
    %x = emitc.load %place : <i32>
    %old = emitc.load %sum : <i32>
    %new = emitc.add %old, %x : (i32, i32) -> i32
    emitc.assign %new : i32 to %sum : <i32>
    emitc.assign %old : i32 to %place : <i32>
  }
  %r = emitc.load %sum : <i32>
  return %r : i32
}

func.func @library(%m: !emitc.array<2xf32>) -> f32 {
  %c1 = emitc.literal "1" : index
  %size = emitc.call_opaque "sizeof"(%m) : (!emitc.array<2xf32>) -> !emitc.size_t
  %raw = emitc.call_opaque "malloc"(%size) : (!emitc.size_t) -> !emitc.ptr<!emitc.opaque<"void">>
  %copy = emitc.cast %raw : !emitc.ptr<!emitc.opaque<"void">> to !emitc.ptr<f32>
  emitc.call_opaque "memcpy"(%copy, %m, %size) : (!emitc.ptr<f32>, !emitc.array<2xf32>, !emitc.size_t) -> ()
  %place = emitc.subscript %copy[%c1] : (!emitc.ptr<f32>, index) -> !emitc.lvalue<f32>
  %x = emitc.load %place : <f32>
  emitc.call_opaque "free"(%copy) : (!emitc.ptr<f32>) -> ()
  %ten = emitc.literal "10.0f" : f32
  %r = emitc.call_opaque "powf"(%x, %ten) : (f32, f32) -> f32
  return %r : f32
}

func.func @unknown_callee() {
  emitc.call_opaque "blink"() : () -> ()
  return
}
