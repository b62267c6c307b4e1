// RUN: backview %s --convert-to-emitc=complete --verify-diagnostics

// expected-remark @below {{has no rank or no strides}}
func.func private @unranked(memref<*xf32>)

func.func @ops(%gaps: memref<2xf32, strided<[2]>>, %m: memref<2xf32>, %part: memref<2xf32, strided<[1], offset: ?>>, %n: index) {
  // expected-remark @below {{`memref-copy-to-loops` copies such buffers}}
  memref.copy %gaps, %m : memref<2xf32, strided<[2]>> to memref<2xf32>
  // expected-remark @below {{has another layout}}
  %0 = memref.alloc() : memref<2xf32, strided<[2]>>
  // expected-remark @below {{offset in the allocation is known only at run time}}
  %1 = memref.reinterpret_cast %part to offset: [0], sizes: [1], strides: [1] : memref<2xf32, strided<[1], offset: ?>> to memref<1xf32>
  %c0 = arith.constant 0 : index
  // expected-remark @below {{C frees only when the function returns}}
  memref.alloca_scope {
    %2 = scf.for %i = %c0 to %n step %n iter_args(%last = %m) -> memref<2xf32> {
      %new = memref.alloca() : memref<2xf32>
      memref.copy %last, %new : memref<2xf32> to memref<2xf32>
      scf.yield %new : memref<2xf32>
    }
  }
  return
}

func.func @rounds_twice(%x: bf16) {
  // expected-remark @below {{C has no `fma` that rounds once to `bf16`}}
  %0 = math.fma %x, %x, %x : bf16
  return
}

func.func @unknown_size(%tile: memref<?xf32, strided<[1], offset: ?>>, %m: memref<2xf32>) {
  // expected-remark @below {{is unknown; `memref-copy-to-loops`}}
  memref.copy %tile, %m : memref<?xf32, strided<[1], offset: ?>> to memref<2xf32>
  return
}
