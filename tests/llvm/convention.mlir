// The check follows a function into llvm, and through each half-lowered form on the way.
// RUN: backview %s --convert-func-to-llvm --check
// RUN: backview %s --convert-scf-to-cf --finalize-memref-to-llvm --check
// RUN: backview %s --convert-arith-to-llvm --check
// RUN: backview %s --convert-scf-to-cf --convert-to-llvm --check
// RUN: backview %s --llvm-request-c-wrappers --convert-scf-to-cf --convert-to-llvm --canonicalize --cse --check

memref.global "private" @calls : memref<i32> = dense<0>
func.func private @outside(memref<?xi32>, index) -> (memref<2xi32>, i1)

func.func @strided(%m: memref<?x3xf32, strided<[?, ?], offset: ?>>, %x: f32) -> (memref<?xf32>, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : memref<?x3xf32, strided<[?, ?], offset: ?>>
  %column = memref.alloc(%rows) {alignment = 64} : memref<?xf32>
  scf.for %i = %c0 to %rows step %c1 {
    %old = memref.load %m[%i, %c1] : memref<?x3xf32, strided<[?, ?], offset: ?>>
    memref.store %old, %column[%i] : memref<?xf32>
    memref.store %x, %m[%i, %c1] : memref<?x3xf32, strided<[?, ?], offset: ?>>
  }
  return %column, %rows : memref<?xf32>, index
}

func.func @unranked(%u: memref<*xf32>, %m: memref<2x2xf32>) -> (index, memref<*xf32>) {
  %rank = memref.rank %u : memref<*xf32>
  %any = memref.cast %m : memref<2x2xf32> to memref<*xf32>
  return %rank, %any : index, memref<*xf32>
}

func.func @vectors(%v: vector<2x3xi16>, %one: vector<f32>, %masks: memref<vector<2x3xi1>>) -> (vector<2x3xi16>, vector<f32>) {
  %mask = memref.load %masks[] : memref<vector<2x3xi1>>
  %twice = arith.addi %v, %v : vector<2x3xi16>
  %0 = arith.select %mask, %twice, %v : vector<2x3xi1>, vector<2x3xi16>
  %1 = arith.negf %one : vector<f32>
  return %0, %1 : vector<2x3xi16>, vector<f32>
}

func.func @external(%m: memref<?xi32>, %i: index) -> i32 {
  %c1 = arith.constant 1 : index
  %given:2 = call @outside(%m, %i) : (memref<?xi32>, index) -> (memref<2xi32>, i1)
  %x = memref.load %given#0[%c1] : memref<2xi32>
  %calls = memref.get_global @calls : memref<i32>
  %old = memref.atomic_rmw addi %x, %calls[] : (i32, memref<i32>) -> i32
  return %old : i32
}

func.func @indirect(%m: memref<?xi32>, %i: index) -> i32 {
  %f = func.constant @external : (memref<?xi32>, index) -> i32
  %0 = func.call_indirect %f(%m, %i) : (memref<?xi32>, index) -> i32
  return %0 : i32
}
