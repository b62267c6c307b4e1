// RUN: backview %s --arith-expand=include-bf16 --convert-math-to-emitc --convert-to-emitc
// DIFFERS: MLIR rewrites the bodies, and then fails to verify the products.

func.func @f(%a: memref<2xbf16>, %b: memref<2xf32>, %sum: memref<f32>) {
  linalg.dot ins(%a, %a : memref<2xbf16>, memref<2xbf16>) outs(%sum : memref<f32>)
  "linalg.dot"(%b, %b, %sum) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %out: f32):
    %size = math.absf %x : f32
    %product = arith.mulf %size, %y : f32
    %total = arith.addf %out, %product : f32
    linalg.yield %total : f32
  }) : (memref<2xf32>, memref<2xf32>, memref<f32>) -> ()
  return
}
