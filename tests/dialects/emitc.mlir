// RUN: backview %s
// RUN: backview %s --mlir-to-cpp
// RUN: backview %s --mlir-to-cpp --declare-variables-at-top --file-id=header

emitc.include <"stdio.h">
emitc.include "mine.h"
emitc.verbatim "#define TWO 2"
emitc.declare_func @operators
emitc.func @public_declaration()
emitc.func private @external(i32, !emitc.array<2xf64>) -> !emitc.ssize_t attributes {specifiers = ["extern"]}

emitc.global extern @elsewhere : !emitc.ptrdiff_t
emitc.global static @count : ui8 = 200
emitc.global const @table : !emitc.array<2x2xf32> = dense<[[0.0, -1.5], [0x7F800000, 0x7FC00000]]>
emitc.global @named : !emitc.opaque<"struct point"> = #emitc.opaque<"{1, 2}">

emitc.file "header" {
  verbatim "#pragma once"
}

emitc.class final @counter {
  emitc.field @steps : !emitc.array<2xi16> = dense<1>
  emitc.func @first(%i: !emitc.size_t) -> i16 {
    %steps = get_field @steps : !emitc.array<2xi16>
    %place = subscript %steps[%i] : (!emitc.array<2xi16>, !emitc.size_t) -> !emitc.lvalue<i16>
    %step = load %place : <i16>
    return %step : i16
  }
}

emitc.func @operators(%a: i32, %b: i32, %c: i1) -> f16 attributes {specifiers = ["static", "inline"]} {
  %0 = add %a, %b : (i32, i32) -> i32
  %1 = sub %a, %b : (i32, i32) -> i32
  %2 = mul %a, %b : (i32, i32) -> i32
  %3 = div %a, %b : (i32, i32) -> i32
  %4 = rem %a, %b : (i32, i32) -> i32
  %5 = bitwise_and %a, %b : (i32, i32) -> i32
  %6 = bitwise_or %a, %b : (i32, i32) -> i32
  %7 = bitwise_xor %a, %b : (i32, i32) -> i32
  %8 = bitwise_left_shift %a, %b : (i32, i32) -> i32
  %9 = bitwise_right_shift %a, %b : (i32, i32) -> i32
  %10 = bitwise_not %a : (i32) -> i32
  %11 = unary_minus %a : (i32) -> i32
  %12 = unary_plus %a : (i32) -> i32
  %13 = logical_and %a, %c : i32, i1
  %14 = logical_or %c, %b : i1, i32
  %15 = logical_not %a : i32
  %16 = cmp le, %a, %b : (i32, i32) -> i1
  %17 = cmp three_way, %a, %b : (i32, i32) -> !emitc.opaque<"std::strong_ordering">
  %18 = conditional %c, %a, %b : i32
  %19 = cast %a : i32 to f16
  return %19 : f16
}

emitc.func @places(%p: !emitc.ptr<f32>, %i: index) {
  %half = "emitc.constant"() <{value = 0.5 : f32}> : () -> f32
  %two = literal "TWO" : index
  %local = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<f32>
  assign %half : f32 to %local : !emitc.lvalue<f32>
  %address = address_of %local : !emitc.lvalue<f32>
  %again = apply "&"(%local) : (!emitc.lvalue<f32>) -> !emitc.ptr<f32>
  %read = apply "*"(%again) : (!emitc.ptr<f32>) -> f32
  %target = dereference %p : !emitc.ptr<f32>
  assign %read : f32 to %target : <f32>
  %table = get_global @table : !emitc.array<2x2xf32>
  %cell = subscript %table[%i, %two] : (!emitc.array<2x2xf32>, index, index) -> !emitc.lvalue<f32>
  %of_constant = address_of %cell : !emitc.lvalue<f32>
  %point = get_global @named : !emitc.lvalue<!emitc.opaque<"struct point">>
  %next = "emitc.member"(%point) <{member = "next"}>
    : (!emitc.lvalue<!emitc.opaque<"struct point">>) -> !emitc.lvalue<!emitc.ptr<!emitc.opaque<"struct point">>>
  %x = "emitc.member_of_ptr"(%next) <{member = "x"}>
    : (!emitc.lvalue<!emitc.ptr<!emitc.opaque<"struct point">>>) -> !emitc.lvalue<f32>
  verbatim "if (1) {{ {} = {}; }" args %x, %half : !emitc.lvalue<f32>, f32
  return
}

emitc.func @control(%n: index, %k: i32, %c: i1) {
  for %i = %n to %n step %n {
    for %j = %k to %k step %k : i32 {
      %0 = call @operators(%j, %k, %c) : (i32, i32, i1) -> f16
    }
  } {unrolled}
  if %c {
    call_opaque "report"(%k, %n) {args = [1 : index, #emitc.opaque<"NULL">, 0 : index]} : (i32, index) -> ()
  }
  if %c {
  } else {
    %1:2 = call_opaque "pair"() {template_args = [i8, 2 : i32]} : () -> (i8, bf16)
  }
  switch %k : i32
  case -1 {
    verbatim "// nothing"
    yield
  }
  default {
  }
  %left = "emitc.variable"() <{value = 3 : i32}> : () -> !emitc.lvalue<i32>
  do {
    verbatim "--{};" args %left : !emitc.lvalue<i32>
  } while {
    %more = expression %left, %k : (!emitc.lvalue<i32>, i32) -> i1 {
      %now = load %left : <i32>
      %test = cmp gt, %now, %k : (i32, i32) -> i1
      yield %test : i1
    }
    yield %more : i1
  }
  return
}

// Inside an expression, what it captures keeps its name, even that of one result among several.
func.func @captures(%a: i32) -> (i32, tensor<2xi8>) {
  %pair:2 = emitc.call_opaque "pair"() : () -> (tensor<2xi8>, i32)
  %sum = emitc.expression %a, %pair#1 : (i32, i32) -> i32 {
    %0 = add %a, %pair#1 : (i32, i32) -> i32
    yield %0 : i32
  }
  return %sum, %pair#0 : i32, tensor<2xi8>
}
