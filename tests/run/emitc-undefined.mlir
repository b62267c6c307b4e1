// RUN: not backview %s --run=sum --arg="2147483647 : i32"
// RUN: not backview %s --run=negation --arg="-2147483648 : i32"
// RUN: not backview %s --run=remainder --arg="-2147483648 : i32" --arg="-1 : i32"
// RUN: not backview %s --run=shift --arg="1 : i32" --arg="4294967297 : i64"
// RUN: not backview %s --run=shift --arg="-1 : i32" --arg="1 : i64"
// RUN: not backview %s --run=shift --arg="1 : i32" --arg="31 : i64"
// RUN: not backview %s --run=conversion --arg="128.0 : f32"
// RUN: not backview %s --run=pointer --arg="5 : index"
// RUN: backview %s --run=pointer --arg="4 : index"
// RUN: not backview %s --run=unwritten_bool
// RUN: not backview %s --run=overlapping_memcpy
// RUN: backview %s --run=overlapping_memmove

// C has no poison: each of these is undefined, though nothing uses its result.

func.func @sum(%n: i32) {
  %0 = emitc.add %n, %n : (i32, i32) -> i32
  return
}

func.func @negation(%n: i32) {
  %0 = emitc.unary_minus %n : (i32) -> i32
  return
}

func.func @remainder(%a: i32, %b: i32) {
  %0 = emitc.rem %a, %b : (i32, i32) -> i32
  return
}

func.func @shift(%n: i32, %by: i64) {
  %0 = emitc.bitwise_left_shift %n, %by : (i32, i64) -> i32
  return
}

func.func @conversion(%x: f32) {
  %0 = emitc.cast %x : f32 to i8
  return
}

// A pointer may go one past the end, and no further.
func.func @pointer(%at: index) {
  %array = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.array<4xi32>
  %first = emitc.cast %array : !emitc.array<4xi32> to !emitc.ptr<i32>
  %place = emitc.subscript %first[%at] : (!emitc.ptr<i32>, index) -> !emitc.lvalue<i32>
  %0 = emitc.address_of %place : !emitc.lvalue<i32>
  return
}

func.func @unwritten_bool() {
  %bit = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<i1>
  %0 = emitc.load %bit : <i1>
  return
}

func.func @overlapping_memcpy(%m: !emitc.array<4xi8>) {
  %two = emitc.literal "2" : index
  emitc.call_opaque "memcpy"(%m, %m, %two) : (!emitc.array<4xi8>, !emitc.array<4xi8>, index) -> ()
  return
}

func.func @overlapping_memmove(%m: !emitc.array<4xi8>) {
  %one = emitc.literal "1" : index
  %three = emitc.literal "3" : index
  %place = emitc.subscript %m[%one] : (!emitc.array<4xi8>, index) -> !emitc.lvalue<i8>
  %second = emitc.address_of %place : !emitc.lvalue<i8>
  emitc.call_opaque "memmove"(%second, %m, %three) : (!emitc.ptr<i8>, !emitc.array<4xi8>, index) -> ()
  return
}
