// RUN: backview %s --convert-arith-to-emitc
// RUN: backview %s --convert-scf-to-emitc
// RUN: backview %s --convert-memref-to-emitc
// RUN: backview %s --convert-memref-to-emitc=lower-to-cpp --convert-memref-to-emitc=lower-to-cpp
// RUN: backview %s --convert-func-to-emitc
// RUN: backview %s --convert-arith-to-emitc --convert-scf-to-emitc --convert-memref-to-emitc --convert-func-to-emitc --reconcile-unrealized-casts
// RUN: backview %s --convert-func-to-emitc --convert-memref-to-emitc --convert-scf-to-emitc --convert-arith-to-emitc --check

memref.global "private" constant @weights : memref<4xi32> = dense<[1, 2, 3, 4]>

func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func @total(%start: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %weights = memref.get_global @weights : memref<4xi32>
  %local = memref.alloca() : memref<4xi32>
  memref.copy %weights, %local : memref<4xi32> to memref<4xi32>
  %total = scf.for %i = %c0 to %c4 step %c1 iter_args(%so_far = %start) -> i32 {
    %weight = memref.load %local[%i] : memref<4xi32>
    %more = func.call @twice(%weight) : (i32) -> i32
    %next = arith.addi %so_far, %more : i32
    scf.yield %next : i32
  }
  return %total : i32
}
