// RUN: backview %s --convert-arith-to-emitc --convert-scf-to-emitc --convert-memref-to-emitc --convert-func-to-emitc --verify-diagnostics
// DIFFERS: MLIR fails at the first op that it cannot convert.

// expected-remark @below {{`func.func` is not converted, because this pass does not convert `memref<4xf32>`}}
func.func private @takes_a_buffer(memref<4xf32>)

func.func @stays(%a: i32, %b: i32, %c: i1, %buffer: memref<4xf32>) -> i32 {
  // expected-remark @below {{`arith.maxsi` is not converted, because this pass has no pattern for it}}
  %most = arith.maxsi %a, %b : i32
  // expected-remark @below {{`scf.if` is not converted, because this pass does not convert `memref<4xf32>`}}
  %chosen = scf.if %c -> memref<4xf32> {
    scf.yield %buffer : memref<4xf32>
  } else {
    // expected-remark @below {{`memref.alloca` is not converted, because MLIR stops short of it}}
    %local = memref.alloca() {alignment = 64} : memref<4xf32>
    scf.yield %local : memref<4xf32>
  }
  // expected-remark @below {{`func.call` is not converted, because this pass does not convert `memref<4xf32>`}}
  call @takes_a_buffer(%chosen) : (memref<4xf32>) -> ()
  return %most : i32
}
