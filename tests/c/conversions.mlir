// RUN: backview %s --form-expressions --mlir-to-cpp
// DIFFERS: without these casts and spaces, MLIR's C computes something else or does not compile.

emitc.func @narrow_sum_wraps(%a: ui8, %b: ui8, %c: ui8) -> ui8 {
  %0 = add %a, %b : (ui8, ui8) -> ui8
  %1 = div %0, %c : (ui8, ui8) -> ui8
  return %1 : ui8
}

emitc.func @product_would_overflow_int(%a: ui16, %b: ui16) -> ui16 {
  %0 = mul %a, %b : (ui16, ui16) -> ui16
  return %0 : ui16
}

emitc.func @literal_is_an_int(%n: i64) -> i64 {
  %one = "emitc.constant"() <{value = 1 : i64}> : () -> i64
  %0 = bitwise_left_shift %one, %n : (i64, i64) -> i64
  return %0 : i64
}

emitc.func @literals_alone() -> (i64) {
  %big = "emitc.constant"() <{value = 2000000000 : i64}> : () -> i64
  %two = "emitc.constant"() <{value = 2 : i64}> : () -> i64
  %three = "emitc.constant"() <{value = 3 : i64}> : () -> i64
  %0 = mul %two, %three : (i64, i64) -> i64
  %1 = mul %big, %0 : (i64, i64) -> i64
  return %1 : i64
}

emitc.func @not_a_decrement() -> i32 {
  %negative = "emitc.constant"() <{value = -1 : i32}> : () -> i32
  %0 = unary_minus %negative : (i32) -> i32
  return %0 : i32
}

emitc.func @member_of_target(%p: !emitc.ptr<!emitc.opaque<"point">>) -> i32 {
  %target = dereference %p : !emitc.ptr<!emitc.opaque<"point">>
  %x = "emitc.member"(%target) <{member = "x"}> : (!emitc.lvalue<!emitc.opaque<"point">>) -> !emitc.lvalue<i32>
  %0 = load %x : <i32>
  return %0 : i32
}
