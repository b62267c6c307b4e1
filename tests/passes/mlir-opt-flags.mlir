// RUN: backview %s -p 'builtin.module(func.func(cse,canonicalize),symbol-dce)' --mlir-disable-threading --mlir-print-ir-after=cse,symbol-dce --mlir-print-ir-after-change --mlir-print-ir-module-scope --mlir-elide-elementsattrs-if-larger=2
// RUN: backview %s --pass-pipeline='builtin.module(func.func(cse))' --mlir-disable-threading --mlir-print-ir-before=cse --mlir-print-ir-after-failure --verify-each --verify-roundtrip
// RUN: backview %s --run-reproducer
// RUN: backview %s --inline='default-pipeline=canonicalize op-pipelines=func.func(cse)'
// RUN: backview %s --canonicalize='disable-patterns="(anonymous namespace)::AddIAddConstant,(anonymous namespace)::SimplifyDeadAlloc<mlir::memref::AllocOp>"'

func.func @first(%x: i32) -> (i32, i32, tensor<3xi32>, tensor<3xi32>) {
  %one = arith.constant 1 : i32
  %a = arith.addi %x, %one : i32
  %b = arith.addi %x, %one : i32
  %c = arith.addi %b, %one : i32
  %heap = memref.alloc() : memref<i32>
  memref.store %x, %heap[] : memref<i32>
  %stack = memref.alloca() : memref<i32>
  memref.store %x, %stack[] : memref<i32>
  %listed = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %splat = arith.constant dense<1> : tensor<3xi32>
  return %a, %c, %listed, %splat : i32, i32, tensor<3xi32>, tensor<3xi32>
}
func.func private @unused()

{-# external_resources: { mlir_reproducer: { pipeline: "builtin.module(symbol-dce)", disable_threading: true, verify_each: true } } #-}
