// RUN: backview %s --convert-to-emitc=complete
// RUN: backview %s --convert-to-emitc=complete --check

memref.global constant @primes : memref<3xindex> = dense<[2, 3, 5]>
memref.global @scratch : memref<f32> = uninitialized

// It is called, so it takes a pointer.
func.func private @double(%m: memref<2xf32, strided<[3], offset: ?>>) {
  %c1 = arith.constant 1 : index
  %x = memref.load %m[%c1] : memref<2xf32, strided<[3], offset: ?>>
  %y = arith.addf %x, %x : f32
  memref.store %y, %m[%c1] : memref<2xf32, strided<[3], offset: ?>>
  return
}

func.func @views(%grid: memref<2x3xf32>, %p: i1) -> f32 {
  %c4 = arith.constant 4 : index
  %j = arith.index_castui %p : i1 to index
  %column = memref.subview %grid[0, %j] [2, 1] [1, 1] : memref<2x3xf32> to memref<2xf32, strided<[3], offset: ?>>
  call @double(%column) : (memref<2xf32, strided<[3], offset: ?>>) -> ()
  %flat = memref.collapse_shape %grid [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  %backwards = memref.reinterpret_cast %flat to offset: [5], sizes: [6], strides: [-1]
      : memref<6xf32> to memref<6xf32, strided<[-1], offset: 5>>
  %x = memref.load %backwards[%c4] : memref<6xf32, strided<[-1], offset: 5>>
  return %x : f32
}

func.func @rank_zero_and_heap(%in: memref<f32>, %p: i1) -> (f32, index) {
  %c2 = arith.constant 2 : index
  %local = memref.alloca() : memref<f32>
  %heap = memref.alloc() {alignment = 64} : memref<f32>
  %global = memref.get_global @scratch : memref<f32>
  %chosen = arith.select %p, %local, %heap : memref<f32>
  memref.copy %in, %chosen : memref<f32> to memref<f32>
  memref.copy %chosen, %global : memref<f32> to memref<f32>
  memref.dealloc %heap : memref<f32>
  %x = memref.load %global[] : memref<f32>
  %primes = memref.get_global @primes : memref<3xindex>
  %prime = memref.load %primes[%c2] : memref<3xindex>
  return %x, %prime : f32, index
}

// The array is declared at the top, since it is used after its branch.
func.func @stack_buffer_leaves_a_branch(%in: memref<2xi32>, %p: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %buffer = scf.if %p -> memref<2xi32> {
    %local = memref.alloca() : memref<2xi32>
    memref.copy %in, %local : memref<2xi32> to memref<2xi32>
    scf.yield %local : memref<2xi32>
  } else {
    scf.yield %in : memref<2xi32>
  }
  %x = memref.load %buffer[%c0] : memref<2xi32>
  return %x : i32
}

func.func @bits(%p: i1, %q: i1, %x: f32, %i: index, %j: index) -> i32 {
  %sum = arith.addi %p, %q : i1
  %extended = arith.extsi %sum : i1 to i32
  %mask = arith.andi %i, %j : index
  %narrow = arith.index_cast %mask : index to i32
  %root = math.rsqrt %x : f32
  %rest = arith.remf %root, %x : f32
  %same = arith.bitcast %extended : i32 to f32
  %unused = ub.poison : i8
  %result = arith.xori %extended, %narrow : i32
  return %result : i32
}

func.func @branches(%n: i32, %p: i1, %i: index) -> index {
  %c7 = arith.constant 7 : index
  cf.assert %p, "the flag is set"
  cf.switch %n : i32, [default: ^end(%i : index), 1: ^end(%c7 : index), 2: ^other]
^other:
  %sum = arith.addi %i, %c7 : index
  cf.br ^end(%sum : index)
^end(%result: index):
  return %result : index
}

func.func @loops(%out: memref<2x3xi32>, %small: i8) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c2, %c3) step (%c1, %c1) {
    %x = arith.index_cast %j : index to i32
    memref.store %x, %out[%i, %j] : memref<2x3xi32>
  }
  %from = arith.index_cast %small : i8 to index
  %total = scf.for %i = %from to %c3 step %c1 iter_args(%sum = %c0) -> index {
    %more = arith.addi %sum, %i : index
    scf.yield %more : index
  }
  return %total : index
}

func.func @last_tile(%m: memref<3x7xi32>, %v: i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  scf.for %start = %c0 to %c7 step %c4 {
    %rest = arith.subi %c7, %start : index
    %is_last = arith.cmpi ult, %rest, %c4 : index
    %width = arith.select %is_last, %rest, %c4 : index
    %tile = memref.subview %m[1, %start] [2, %width] [1, 1] : memref<3x7xi32> to memref<2x?xi32, strided<[7, 1], offset: ?>>
    scf.for %j = %c0 to %width step %c1 {
      memref.store %v, %tile[%c1, %j] : memref<2x?xi32, strided<[7, 1], offset: ?>>
    }
  }
  return
}
