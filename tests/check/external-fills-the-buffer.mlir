// RUN: status 3 backview %s --add-out-parameter=compat --check
// RUN: backview %s --add-out-parameter --check

// The external function may write the buffer, and with `compat` nothing carries that into the second out-parameter.
func.func private @fill(memref<2x2xi32>)
func.func @kernel() -> (memref<2x2xi32>, memref<4xi32>) {
  %a = memref.alloc() : memref<2x2xi32>
  call @fill(%a) : (memref<2x2xi32>) -> ()
  %v = memref.collapse_shape %a [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  return %a, %v : memref<2x2xi32>, memref<4xi32>
}
