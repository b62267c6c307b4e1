// RUN: status 4 backview %s --cse --check --run=product
// RUN: status 4 backview %s --cse --check --run=layers
// RUN: status 4 backview %s --cse --check --run=faulty

// Each of these is given up at once. Running one until its fuel is gone would take seconds.

func.func @product(%a: memref<400x400xf32>) {
  linalg.matmul ins(%a, %a : memref<400x400xf32>, memref<400x400xf32>) outs(%a : memref<400x400xf32>)
  return
}

func.func private @layer(%a: memref<100xf32>, %x: f32) {
  linalg.fill ins(%x : f32) outs(%a : memref<100xf32>)
  return
}

func.func @layers(%a: memref<100xf32>, %x: f32) {
  affine.for %i = 0 to 2000000 step 2 {
    func.call @layer(%a, %x) : (memref<100xf32>, f32) -> ()
  }
  return
}

// An early fault is still the reason given.
func.func @faulty(%a: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 1000000000 {
    affine.store %x, %a[%i] : memref<4xf32>
  }
  return
}
