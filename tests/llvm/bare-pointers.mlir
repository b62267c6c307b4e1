// RUN: backview %s --convert-func-to-llvm=use-bare-ptr-memref-call-conv
// RUN: backview %s --finalize-memref-to-llvm --convert-func-to-llvm=use-bare-ptr-memref-call-conv --check
// DIFFERS: MLIR returns the allocated pointer, at which the elements of an aligned buffer are not.

func.func @aligned_copy(%m: memref<2xf32> {llvm.noalias}) -> memref<2xf32> {
  %copy = memref.alloc() {alignment = 64} : memref<2xf32>
  memref.copy %m, %copy : memref<2xf32> to memref<2xf32>
  return %copy : memref<2xf32>
}

func.func @caller(%m: memref<2xf32>) -> memref<2xf32> {
  %0 = call @aligned_copy(%m) : (memref<2xf32>) -> memref<2xf32>
  return %0 : memref<2xf32>
}

// A pointer cannot carry a size, so this one stays.
func.func @dynamic(%m: memref<?xf32>) {
  return
}
