// RUN: backview %s --finalize-memref-to-llvm="use-aligned-alloc use-generic-functions index-bitwidth=32"

func.func @alloc(%n: index) {
  %a = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  %b = memref.alloc() : memref<3xvector<3xf32>>
  %c = memref.alloc() : memref<3xf32>
  memref.dealloc %c : memref<3xf32>
  return
}
