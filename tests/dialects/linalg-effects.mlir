// RUN: backview %s --cse

// An op on buffers writes its output. One on tensors does nothing to memory, and goes when it is unused.
func.func @loads(%in: memref<f32>, %out: memref<f32>, %t: tensor<f32>) -> (f32, f32, f32) {
  %before = memref.load %out[] : memref<f32>
  %unused = linalg.exp ins(%t : tensor<f32>) outs(%t : tensor<f32>) -> tensor<f32>
  %same = memref.load %out[] : memref<f32>
  linalg.exp ins(%in : memref<f32>) outs(%out : memref<f32>)
  %after = memref.load %out[] : memref<f32>
  return %before, %same, %after : f32, f32, f32
}
