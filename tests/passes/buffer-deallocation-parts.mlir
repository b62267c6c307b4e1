// RUN: backview %s --buffer-deallocation-simplification
// RUN: backview %s --expand-realloc --convert-bufferization-to-memref

func.func @simplify(%p: i1, %in: memref<4xf32>, %other: memref<4xf32>) -> (i1, i1, i1, i1) {
  %true = arith.constant true
  %a = memref.alloc() : memref<4xf32>
  %b = memref.alloc() : memref<4xf32>
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  %view = memref.cast %a : memref<4xf32> to memref<?xf32>
  %first:2 = bufferization.dealloc (%a, %b : memref<4xf32>, memref<4xf32>) if (%p, %p) retain (%view, %in : memref<?xf32>, memref<4xf32>)
  %second:2 = bufferization.dealloc (%in : memref<4xf32>) if (%true) retain (%in, %other : memref<4xf32>, memref<4xf32>)
  return %first#0, %first#1, %second#0, %second#1 : i1, i1, i1, i1
}

func.func @clones(%ranked: memref<?x2xf32, strided<[?, ?], offset: ?>>, %unranked: memref<*xf32>) -> (memref<?x2xf32, strided<[?, ?], offset: ?>>, memref<*xf32>) {
  %a = bufferization.clone %ranked : memref<?x2xf32, strided<[?, ?], offset: ?>> to memref<?x2xf32, strided<[?, ?], offset: ?>>
  %b = bufferization.clone %unranked : memref<*xf32> to memref<*xf32>
  return %a, %b : memref<?x2xf32, strided<[?, ?], offset: ?>>, memref<*xf32>
}

func.func @realloc(%buffer: memref<?xf32>, %n: index) -> memref<?xf32> {
  %longer = memref.realloc %buffer(%n) {alignment = 8} : memref<?xf32> to memref<?xf32>
  return %longer : memref<?xf32>
}
