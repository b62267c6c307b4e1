// RUN: backview %s --expand-realloc --convert-bufferization-to-memref --check
// RUN: backview %s --pass-pipeline=builtin.module(func.func(bufferization-lower-deallocations)) --check
// RUN: backview %s --run=owner_comes_second --arg=false --arg=true
// DIFFERS: MLIR leaks in the first function, and fails on the others.

func.func @owner_comes_second(%p: i1, %q: i1) -> i1 {
  %true = arith.constant true
  %a = memref.alloc() : memref<i8>
  %b = memref.alloc() : memref<i8>
  %c = memref.alloc() : memref<i8>
  %either = arith.select %q, %a, %b : memref<i8>
  %owns = bufferization.dealloc (%either, %a, %b, %c : memref<i8>, memref<i8>, memref<i8>, memref<i8>) if (%p, %true, %true, %q) retain (%c : memref<i8>)
  memref.dealloc %c : memref<i8>
  return %owns : i1
}

func.func @clone_with_static_strides(%m: memref<4x8xi8>, %n: i2) -> memref<2x?xi8, strided<[8, 2], offset: 9>> {
  %width = arith.index_castui %n : i2 to index
  %part = memref.subview %m[1, 1] [2, %width] [1, 2] : memref<4x8xi8> to memref<2x?xi8, strided<[8, 2], offset: 9>>
  %copy = bufferization.clone %part : memref<2x?xi8, strided<[8, 2], offset: 9>> to memref<2x?xi8, strided<[8, 2], offset: 9>>
  return %copy : memref<2x?xi8, strided<[8, 2], offset: 9>>
}

func.func @shrink(%m: memref<4xi8>) -> memref<2xi8> {
  %copy = bufferization.clone %m : memref<4xi8> to memref<4xi8>
  %shorter = memref.realloc %copy : memref<4xi8> to memref<2xi8>
  return %shorter : memref<2xi8>
}
