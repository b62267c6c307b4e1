// RUN: backview %s --memref-copy-to-loops
// RUN: backview %s --memref-copy-to-loops --check

func.func @fixed(%from: memref<2x3xf32>, %to: memref<3x2xf32>) {
  %turned = memref.transpose %to (i, j) -> (j, i) : memref<3x2xf32> to memref<2x3xf32, strided<[1, 2]>>
  memref.copy %from, %turned : memref<2x3xf32> to memref<2x3xf32, strided<[1, 2]>>
  return
}

func.func @sizes_from_either_side(%from: memref<?x3xi32>) -> memref<?x?xi32> {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %rows = memref.dim %from, %c0 : memref<?x3xi32>
  %to = memref.alloc(%rows, %c3) : memref<?x?xi32>
  memref.copy %from, %to : memref<?x3xi32> to memref<?x?xi32>
  return %to : memref<?x?xi32>
}

func.func @scalar(%from: memref<i8>, %to: memref<i8>) {
  memref.copy %from, %to : memref<i8> to memref<i8>
  return
}

func.func @unranked(%from: memref<2xi8>, %to: memref<2xi8>) {
  %any = memref.cast %from : memref<2xi8> to memref<*xi8>
  memref.copy %any, %to : memref<*xi8> to memref<2xi8>
  return
}
