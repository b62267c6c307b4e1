// RUN: backview %s --mlir-to-cpp=file
// DIFFERS: MLIR prints no includes, no declarations ahead of uses, and every name as it is.

emitc.func @"scale.by 2"(%x: f32, %n: index) -> f32 {
  %0 = call @double(%x) : (f32) -> f32
  %1 = call @exp(%0) : (f32) -> f32
  %2 = call_opaque "malloc"(%n) : (index) -> !emitc.ptr<!emitc.opaque<"void">>
  %place = get_global @v1 : !emitc.lvalue<i64>
  %3 = load %place : <i64>
  return %1 : f32
}

emitc.func @double(%x: f32) -> f32 {
  %0 = add %x, %x : (f32, f32) -> f32
  return %0 : f32
}

emitc.func @exp(%x: f32) -> f32 {
  %0 = call_opaque "expf"(%x) : (f32) -> f32
  return %0 : f32
}

emitc.global @v1 : i64 = -9223372036854775808
