// RUN: backview %s --add-out-parameter --check
// RUN: backview %s --add-out-parameter=drop-results --check
// RUN: backview %s --add-out-parameter --cse --add-out-parameter=drop-results --check
// RUN: backview %s --buffer-results-to-out-params=modify-public-functions --check
// RUN: backview %s --add-out-parameter --buffer-results-to-out-params=modify-public-functions --check

func.func private @measure(f32) -> memref<4xf32>

// The first result only hands back an input, and has the type of the one that gets an out-parameter.
func.func @kernel(%in: memref<4xf32>, %x: f32) -> (memref<4xf32>, f32, memref<4xf32>) {
  %sample = call @measure(%x) : (f32) -> memref<4xf32>
  %sum = memref.alloc() : memref<4xf32>
  linalg.add ins(%in, %sample : memref<4xf32>, memref<4xf32>) outs(%sum : memref<4xf32>)
  %first = affine.load %sum[0] : memref<4xf32>
  return %in, %first, %sum : memref<4xf32>, f32, memref<4xf32>
}
