// `release-19.mlirbc` is what MLIR 19.1's `mlir-opt --emit-bytecode --strip-debuginfo` makes of this.
func.func private @scale(%t: tensor<2x2xf32>, %s: f32) -> tensor<2x2xf32> {
  %0 = linalg.elemwise_binary {fun = #linalg.binary_fn<mul>} ins(%t, %s : tensor<2x2xf32>, f32) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = linalg.matmul ins(%0, %t : tensor<2x2xf32>, tensor<2x2xf32>) outs(%t : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1 : tensor<2x2xf32>
}
func.func @main(%m: memref<2x2xf32>, %counts: memref<2xi32>, %i: index, %x: i32) -> memref<2x2xf32> {
  %t = bufferization.to_tensor %m restrict : memref<2x2xf32>
  %s = memref.load %m[%i, %i] : memref<2x2xf32>
  %old = memref.atomic_rmw maxs %x, %counts[%i] : (i32, memref<2xi32>) -> i32
  %scaled = call @scale(%t, %s) : (tensor<2x2xf32>, f32) -> tensor<2x2xf32>
  %result = bufferization.to_memref %scaled : memref<2x2xf32>
  return %result : memref<2x2xf32>
}
