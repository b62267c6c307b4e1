// RUN: backview %s
// DIFFERS: MLIR 22 no longer reads these generic forms, nor pointers that say what they point to.

llvm.func @typed(!llvm.ptr<f32>, !llvm.ptr<array<2 x i8>, 1>)
llvm.func @f(%a: i32, %p: !llvm.ptr) {
  %0 = "llvm.add"(%a, %a) <{overflowFlags = #llvm.overflow<nsw>}> : (i32, i32) -> i32
  %1 = "llvm.getelementptr"(%p) <{elem_type = f32, inbounds, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr) -> !llvm.ptr
  "llvm.call"(%0, %1) <{callee = @f}> : (i32, !llvm.ptr) -> ()
  llvm.return
}
