// RUN: not backview %s --run=out_of_bounds
// RUN: not backview %s --run=after_free
// RUN: not backview %s --run=freed_twice
// RUN: not backview %s --run=dangling_stack
// RUN: not backview %s --run=frees_the_stack
// RUN: not backview %s --run=writes_a_constant
// RUN: not backview %s --run=divides --arg="7 : i8" --arg="0 : i8"
// RUN: not backview %s --run=divides --arg="-128 : i8" --arg="-1 : i8"
// RUN: not backview %s --run=branches_on_poison
// RUN: not backview %s --run=indexes_by_unwritten
// RUN: not backview %s --run=subview_outside
// RUN: not backview %s --run=sizes_differ
// RUN: not backview %s --run=no_step
// RUN: not backview %s --run=asserts
// RUN: not backview %s --run=unreachable
// RUN: not backview %s --run=unknown_op
// RUN: not backview %s --run=too_large
// RUN: not backview %s --run=too_deep
// RUN: not backview %s --run=too_many_cells
// RUN: not backview %s --run=too_wide
// RUN: not backview %s --run=holds_itself

memref.global "private" constant @table : memref<1xi8> = dense<1>

func.func @out_of_bounds(%m: memref<2x3xi8>) -> i8 {
  %x = affine.load %m[0, 3] : memref<2x3xi8>
  return %x : i8
}

func.func @after_free() -> i8 {
  %m = memref.alloc() : memref<2xi8>
  %view = memref.cast %m : memref<2xi8> to memref<?xi8>
  memref.dealloc %m : memref<2xi8>
  %x = affine.load %view[0] : memref<?xi8>
  return %x : i8
}

func.func @freed_twice(%m: memref<i8>) {
  memref.dealloc %m : memref<i8>
  memref.dealloc %m : memref<i8>
  return
}

func.func @dangling_stack(%x: i8) {
  %m = memref.alloca_scope -> memref<i8> {
    %inner = memref.alloca() : memref<i8>
    memref.alloca_scope.return %inner : memref<i8>
  }
  memref.store %x, %m[] : memref<i8>
  return
}

func.func @frees_the_stack() {
  %m = memref.alloca() : memref<i8>
  memref.dealloc %m : memref<i8>
  return
}

func.func @writes_a_constant(%x: i8) {
  %m = memref.get_global @table : memref<1xi8>
  affine.store %x, %m[0] : memref<1xi8>
  return
}

func.func @divides(%a: i8, %b: i8) -> i8 {
  %q = arith.divsi %a, %b : i8
  return %q : i8
}

func.func @branches_on_poison(%a: i8) {
  %eight = arith.constant 8 : i8
  %shifted = arith.shli %a, %eight : i8
  %c = arith.trunci %shifted : i8 to i1
  scf.if %c {
  }
  return
}

func.func @indexes_by_unwritten() -> index {
  %m = memref.alloc() : memref<2xindex>
  %i = affine.load %m[0] : memref<2xindex>
  %x = memref.load %m[%i] : memref<2xindex>
  return %x : index
}

func.func @subview_outside(%m: memref<2xi8>, %at: index) -> i8 {
  %s = memref.subview %m[%at] [2] [1] : memref<2xi8> to memref<2xi8, strided<[1], offset: ?>>
  %x = affine.load %s[0] : memref<2xi8, strided<[1], offset: ?>>
  return %x : i8
}

func.func @sizes_differ(%from: memref<?xi8>, %to: memref<2xi8>) {
  memref.copy %from, %to : memref<?xi8> to memref<2xi8>
  return
}

func.func @no_step(%n: index) {
  %step = arith.subi %n, %n : index
  scf.for %i = %n to %n step %step {
  }
  return
}

func.func @asserts(%c: i1) {
  cf.assert %c, "needs {} a `true`"
  return
}

func.func @unreachable() {
  ub.unreachable
}

func.func @unknown_op() {
  "board.blink"() : () -> ()
  return
}

func.func @too_large() {
  %m = memref.alloc() : memref<4294967296x4294967296xf64>
  return
}

func.func @too_deep() {
  call @too_deep() : () -> ()
  return
}

func.func @too_many_cells(%m: memref<1xi8>) {
  %wide = memref.reinterpret_cast %m to offset: [0], sizes: [1000000000], strides: [0]
      : memref<1xi8> to memref<1000000000xi8, strided<[0]>>
  memref.copy %wide, %wide : memref<1000000000xi8, strided<[0]>> to memref<1000000000xi8, strided<[0]>>
  return
}

func.func @too_wide() {
  %one = arith.constant -1 : i16000000
  %square = arith.divui %one, %one : i16000000
  return
}

func.func @holds_itself() {
  %c0 = arith.constant 0 : index
  %bytes = memref.alloc() : memref<64xi8>
  %cell = memref.view %bytes[%c0][] : memref<64xi8> to memref<memref<64xi8>>
  memref.store %bytes, %cell[] : memref<memref<64xi8>>
  return
}
