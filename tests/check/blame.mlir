// RUN: status 3 backview %s --cse --add-out-parameter=compat --canonicalize --check
// RUN: status 3 backview %s --add-out-parameter=compat --check --run=kernel --arg="dense<8> : tensor<2x2xi32>" --arg=true
// RUN: backview %s --cse --add-out-parameter --canonicalize --check

func.func @innocent() -> memref<2xi32> {
  %m = memref.alloc() : memref<2xi32>
  return %m : memref<2xi32>
}

// Only `memref.store`s are mirrored, and the other kind runs for one value of the condition.
func.func @kernel(%in: memref<2x2xi32>, %c: i1) -> (memref<2x2xi32>, memref<4xi32>) {
  %zero = arith.constant 0 : i32
  %again = arith.constant 0 : i32
  %m = memref.alloc() : memref<2x2xi32>
  affine.for %i = 0 to 2 {
    affine.for %j = 0 to 2 {
      %x = memref.load %in[%i, %j] : memref<2x2xi32>
      memref.store %x, %m[%i, %j] : memref<2x2xi32>
    }
  }
  scf.if %c {
    affine.store %again, %m[1, 0] : memref<2x2xi32>
  }
  %flat = memref.collapse_shape %m [[0, 1]] : memref<2x2xi32> into memref<4xi32>
  return %m, %flat : memref<2x2xi32>, memref<4xi32>
}
