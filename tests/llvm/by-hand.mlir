// RUN: backview %s --execute

llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func @puts(!llvm.ptr) -> i32
llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.mlir.global internal constant @word("llvm\00")
llvm.mlir.global internal constant @integers("[%d] [%5d] [%-5d] [%05d] [%+d] [%u] [%#x] [%.3o] [%hhd] [%ld] [%c] [%%]\0A\00")
llvm.mlir.global internal constant @others("[%f] [%8.2f] [%-10.1e] [%G] [%08.3f] [%s] [%6.2s]\0A\00")
llvm.mlir.global internal constant @line("%d %d %d %d\0A\00")
llvm.mlir.global internal @pair() : !llvm.struct<(i8, ptr)> {
  %0 = llvm.mlir.zero : !llvm.struct<(i8, ptr)>
  %1 = llvm.mlir.addressof @word : !llvm.ptr
  %2 = llvm.insertvalue %1, %0[1] : !llvm.struct<(i8, ptr)>
  llvm.return %2 : !llvm.struct<(i8, ptr)>
}

!node = !llvm.struct<(i32, ptr)>

llvm.func @twice(%a: i32) -> i32 {
  %0 = llvm.add %a, %a : i32
  llvm.return %0 : i32
}

// A node that points to itself.
llvm.func @ring(%value: i32) -> i32 {
  %size = llvm.mlir.constant(16 : i64) : i64
  %node = llvm.call @malloc(%size) : (i64) -> !llvm.ptr
  %empty = llvm.mlir.poison : !node
  %half = llvm.insertvalue %value, %empty[0] : !node
  %whole = llvm.insertvalue %node, %half[1] : !node
  llvm.store %whole, %node : !node, !llvm.ptr
  %link = llvm.getelementptr %node[0, 1] : (!llvm.ptr) -> !llvm.ptr, !node
  %next = llvm.load %link : !llvm.ptr -> !llvm.ptr
  %found = llvm.load %next : !llvm.ptr -> i32
  llvm.call @free(%next) : (!llvm.ptr) -> ()
  llvm.return %found : i32
}

llvm.func @main() {
  %n = llvm.mlir.constant(-42 : i32) : i32
  %big = llvm.mlir.constant(321 : i32) : i32
  %wide = llvm.mlir.constant(5000000000 : i64) : i64
  %x = llvm.mlir.constant(-3.14159 : f64) : f64
  %tiny = llvm.mlir.constant(1.0e-7 : f64) : f64
  %integers = llvm.mlir.addressof @integers : !llvm.ptr
  %others = llvm.mlir.addressof @others : !llvm.ptr
  %pair = llvm.mlir.addressof @pair : !llvm.ptr
  %second = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, ptr)>
  %word = llvm.load %second : !llvm.ptr -> !llvm.ptr
  llvm.call @puts(%word) : (!llvm.ptr) -> i32
  llvm.call @printf(%integers, %n, %n, %n, %n, %big, %n, %big, %big, %big, %wide, %big) vararg(!llvm.func<i32 (ptr, ...)>)
      : (!llvm.ptr, i32, i32, i32, i32, i32, i32, i32, i32, i32, i64, i32) -> i32
  llvm.call @printf(%others, %x, %x, %x, %tiny, %x, %word, %word) vararg(!llvm.func<i32 (ptr, ...)>)
      : (!llvm.ptr, f64, f64, f64, f64, f64, !llvm.ptr, !llvm.ptr) -> i32

  %f = llvm.mlir.addressof @twice : !llvm.ptr
  %doubled = llvm.call %f(%big) : !llvm.ptr, (i32) -> i32
  %ring = llvm.call @ring(%n) : (i32) -> i32
  %bytes = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi8>) : vector<4xi8>
  %reversed = llvm.shufflevector %bytes, %bytes [3, 6, 1, 4] : vector<4xi8>
  %joined = llvm.bitcast %reversed : vector<4xi8> to i32
  // The elements of a mask are bits in memory.
  %one = llvm.mlir.constant(1 : i32) : i32
  %slot = llvm.alloca %one x i8 : (i32) -> !llvm.ptr
  %mask = llvm.mlir.constant(dense<[true, false, true, true, false, false, false, false]> : vector<8xi1>) : vector<8xi1>
  llvm.store %mask, %slot : vector<8xi1>, !llvm.ptr
  %byte = llvm.load %slot : !llvm.ptr -> i8
  %bits = llvm.zext %byte : i8 to i32
  %line = llvm.mlir.addressof @line : !llvm.ptr
  llvm.call @printf(%line, %doubled, %ring, %joined, %bits) vararg(!llvm.func<i32 (ptr, ...)>)
      : (!llvm.ptr, i32, i32, i32, i32) -> i32
  llvm.return
}
