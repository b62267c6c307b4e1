// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR converts no dynamic shape.
// DRIVER: int32_t corner(int32_t *, size_t, size_t, size_t, size_t), column_sum(int32_t *, size_t, size_t), rounds(int32_t *, size_t, int8_t);
// DRIVER: int main(void) { int32_t m[6] = {1, 2, 3, 4, 5, 6}; printf("%d %d %d", corner(m + 5, 2, 3, -3, -1), column_sum(m, 2, 3), rounds(m, 6, 3)); }
// PRINTS: 1 7 6

// Its strides may be negative.
func.func @corner(%m: memref<?x?xi32, strided<[?, ?], offset: ?>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<?x?xi32, strided<[?, ?], offset: ?>> to memref<?x?xi32, strided<[?, ?], offset: ?>>
  %rows = memref.dim %turned, %c0 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %columns = memref.dim %turned, %c1 : memref<?x?xi32, strided<[?, ?], offset: ?>>
  %i = arith.subi %rows, %c1 : index
  %j = arith.subi %columns, %c1 : index
  %x = memref.load %turned[%i, %j] : memref<?x?xi32, strided<[?, ?], offset: ?>>
  return %x : i32
}

func.func private @sum(%list: memref<?xi32, strided<[?], offset: ?>>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %length = memref.dim %list, %c0 : memref<?xi32, strided<[?], offset: ?>>
  %sum = scf.for %i = %c0 to %length step %c1 iter_args(%so_far = %zero) -> i32 {
    %x = memref.load %list[%i] : memref<?xi32, strided<[?], offset: ?>>
    %next = arith.addi %so_far, %x : i32
    scf.yield %next : i32
  }
  return %sum : i32
}

// The collapsed dimension of size 1 has a stride that is not the result's.
func.func @column_sum(%m: memref<?x?xi32>) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = memref.dim %m, %c0 : memref<?x?xi32>
  %column = memref.subview %m[0, 1] [%rows, %c1] [1, 1] : memref<?x?xi32> to memref<?x?xi32, strided<[?, 1], offset: 1>>
  %flat = memref.collapse_shape %column [[0, 1]] : memref<?x?xi32, strided<[?, 1], offset: 1>> into memref<?xi32, strided<[?], offset: 1>>
  %any = memref.cast %flat : memref<?xi32, strided<[?], offset: 1>> to memref<?xi32, strided<[?], offset: ?>>
  %sum = call @sum(%any) : (memref<?xi32, strided<[?], offset: ?>>) -> i32
  return %sum : i32
}

// A loop carries a buffer with its size, and a select chooses one.
func.func @rounds(%m: memref<?xi32>, %count: i8) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rounds = arith.index_cast %count : i8 to index
  %length = memref.dim %m, %c0 : memref<?xi32>
  %longer = arith.addi %length, %c1 : index
  %spare = memref.alloc(%longer) {alignment = 32} : memref<?xi32>
  %last:2 = scf.for %i = %c0 to %rounds step %c1 iter_args(%a = %spare, %b = %m) -> (memref<?xi32>, memref<?xi32>) {
    scf.yield %b, %a : memref<?xi32>, memref<?xi32>
  }
  %is_idle = arith.cmpi sle, %rounds, %c0 : index
  %chosen = arith.select %is_idle, %last#1, %last#0 : memref<?xi32>
  %size = memref.dim %chosen, %c0 : memref<?xi32>
  memref.dealloc %spare : memref<?xi32>
  %result = arith.index_cast %size : index to i32
  return %result : i32
}
