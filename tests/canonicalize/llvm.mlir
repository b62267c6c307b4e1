// RUN: backview %s --canonicalize

llvm.func @descriptor(%p: !llvm.ptr, %n: i64, %other: !llvm.struct<(ptr, array<2 x i64>)>) -> f32 {
  %0 = llvm.insertvalue %p, %other[0] : !llvm.struct<(ptr, array<2 x i64>)>
  %1 = llvm.insertvalue %n, %0[1, 0] : !llvm.struct<(ptr, array<2 x i64>)>
  %pointer = llvm.extractvalue %1[0] : !llvm.struct<(ptr, array<2 x i64>)>
  %older = llvm.extractvalue %1[1, 1] : !llvm.struct<(ptr, array<2 x i64>)>
  %zero = llvm.mlir.constant(0 : i64) : i64
  %two = llvm.mlir.constant(2 : i64) : i64
  %same = llvm.getelementptr %pointer[%zero] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %cast = llvm.bitcast %same : !llvm.ptr to !llvm.ptr
  %again = llvm.addrspacecast %cast : !llvm.ptr to !llvm.ptr
  %address = llvm.getelementptr %again[%older, %two] : (!llvm.ptr, i64, i64) -> !llvm.ptr, !llvm.array<4 x f32>
  %value = llvm.load %address : !llvm.ptr -> f32
  llvm.return %value : f32
}

llvm.func @constants_right(%n: i64) -> i64 {
  %two = llvm.mlir.constant(2 : i64) : i64
  %0 = llvm.add %two, %n : i64
  %1 = llvm.mul %two, %0 : i64
  llvm.return %1 : i64
}
