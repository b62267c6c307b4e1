// RUN: backview %s --canonicalize
llvm.mlir.global internal thread_local unnamed_addr constant @greeting("hi\00") {dso_local}
llvm.mlir.global private @table(dense<[1, 2]> : tensor<2xi32>) {alignment = 16 : i64} : !llvm.array<2 x i32>
llvm.mlir.global hidden @computed() : i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  llvm.return %0 : i32
}
llvm.func @printf(!llvm.ptr, ...) -> i32
llvm.func internal hidden local_unnamed_addr fastcc @calls(%f: !llvm.ptr {llvm.noalias}, %a: i32) -> (i32 {llvm.noundef})
    vscale_range(1, 2) attributes {no_inline} {
  %text = llvm.mlir.addressof @greeting : !llvm.ptr
  %0 = llvm.call @printf(%text, %a) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
  llvm.call fastcc tail %f(%a) ["tag"(%a : i32)] : !llvm.ptr, (i32 {llvm.noundef}) -> ()
  %same = llvm.icmp "eq" %f, %text : !llvm.ptr
  llvm.intr.assume %same ["align"(%f, %a : !llvm.ptr, i32)] : i1
  llvm.return %0 : i32
}

