// RUN: backview %s --convert-linalg-to-affine-loops

func.func @windows(%in: memref<?xf32>, %filter: memref<3xf32>, %out: memref<?xf32>) {
  linalg.conv_1d ins(%in, %filter : memref<?xf32>, memref<3xf32>) outs(%out : memref<?xf32>)
  return
}
