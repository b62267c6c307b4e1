// RUN: backview %s --run=f --arg="dense<[1.5, -2.0]> : tensor<2xf32>" --arg="0x7F800000 : f32" --arg=true
// RUN: backview %s --run=@inner::@g --arg="dense<255> : tensor<2xui8>"
// RUN: backview %s --run=f --arg= --arg "-1.0e-40 : f32"
// RUN: status 2 backview %s --run=ff
// RUN: status 2 backview %s --run=f --arg="dense<1> : tensor<2xi32>"
// RUN: status 2 backview %s --run=f --arg= --arg=1.0
// RUN: status 2 backview %s --run=f --arg= --arg="1.0 : f32 x"
// RUN: status 2 backview %s --run=f --arg= --arg= --arg= --arg=1
// RUN: status 2 backview %s --check --arg="dense<[1"

func.func @f(%m: memref<?xf32>, %x: f32, %c: i1) -> (f32, i1) {
  affine.store %x, %m[0] : memref<?xf32>
  return %x, %c : f32, i1
}

module @inner {
  func.func @g(%m: memref<2xui8>) -> memref<2xui8> {
    return %m : memref<2xui8>
  }
}
