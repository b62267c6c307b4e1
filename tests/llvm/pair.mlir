// RUN: backview %s --check
// Between two files, the calling convention is inferred.

// ===== before =====
func.func @second(%m: memref<?xf32, strided<[?], offset: ?>>) -> f32 {
  %c1 = arith.constant 1 : index
  %0 = memref.load %m[%c1] : memref<?xf32, strided<[?], offset: ?>>
  return %0 : f32
}
// ===== after =====
llvm.func @second(%allocated: !llvm.ptr, %aligned: !llvm.ptr, %offset: i64, %size: i64, %stride: i64) -> f32 {
  %first = llvm.getelementptr %aligned[%offset] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %address = llvm.getelementptr %first[%stride] : (!llvm.ptr, i64) -> !llvm.ptr, f32
  %0 = llvm.load %address : !llvm.ptr -> f32
  llvm.return %0 : f32
}
