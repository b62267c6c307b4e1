// RUN: backview %s --convert-to-emitc --check

// No call shows that the two buffers differ, so the copy must not become `memcpy`.
func.func private @copy(%from: memref<2xf32>, %to: memref<2xf32>) {
  memref.copy %from, %to : memref<2xf32> to memref<2xf32>
  return
}
