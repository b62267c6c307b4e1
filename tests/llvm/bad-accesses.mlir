// A bad access is reported, and not obeyed.
// RUN: not backview %s --execute=past_the_end
// RUN: not backview %s --execute=into_another_allocation
// RUN: not backview %s --execute=after_free
// RUN: not backview %s --execute=after_return
// RUN: not backview %s --execute=inner_free
// RUN: not backview %s --execute=null
// RUN: not backview %s --execute=constant
// RUN: not backview %s --execute=not_a_function
// RUN: not backview %s --execute=wrong_format

llvm.func @malloc(i64) -> !llvm.ptr
llvm.func @free(!llvm.ptr)
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.mlir.global internal constant @format("%f\00")

llvm.func @dangling(%count: i64) -> !llvm.ptr {
  %p = llvm.alloca %count x i8 : (i64) -> !llvm.ptr
  llvm.return %p : !llvm.ptr
}

llvm.func @past_the_end() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  %neighbour = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i64
  llvm.store %eight, %q : i64, !llvm.ptr
  llvm.return
}

llvm.func @into_another_allocation() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  %other = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  %from = llvm.ptrtoint %p : !llvm.ptr to i64
  %to = llvm.ptrtoint %other : !llvm.ptr to i64
  %distance = llvm.sub %to, %from : i64
  %q = llvm.getelementptr %p[%distance] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  llvm.store %eight, %q : i64, !llvm.ptr
  llvm.return
}

llvm.func @after_free() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  llvm.call @free(%p) : (!llvm.ptr) -> ()
  llvm.store %eight, %p : i64, !llvm.ptr
  llvm.return
}

llvm.func @after_return() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @dangling(%eight) : (i64) -> !llvm.ptr
  llvm.store %eight, %p : i64, !llvm.ptr
  llvm.return
}

llvm.func @inner_free() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.call @malloc(%eight) : (i64) -> !llvm.ptr
  %q = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.call @free(%q) : (!llvm.ptr) -> ()
  llvm.return
}

llvm.func @null() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.mlir.zero : !llvm.ptr
  llvm.store %eight, %p : i64, !llvm.ptr
  llvm.return
}

llvm.func @constant() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.mlir.addressof @format : !llvm.ptr
  %byte = llvm.trunc %eight : i64 to i8
  llvm.store %byte, %p : i8, !llvm.ptr
  llvm.return
}

llvm.func @not_a_function() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.inttoptr %eight : i64 to !llvm.ptr
  llvm.call %p() : !llvm.ptr, () -> ()
  llvm.return
}

llvm.func @wrong_format() {
  %eight = llvm.mlir.constant(8 : i64) : i64
  %p = llvm.mlir.addressof @format : !llvm.ptr
  llvm.call @printf(%p, %eight) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64) -> i32
  llvm.return
}
