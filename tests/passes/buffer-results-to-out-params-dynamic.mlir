// RUN: backview %s --buffer-results-to-out-params=hoist-dynamic-allocs
// DIFFERS: MLIR does not free the original of the copy.

func.func private @sized(%rows: index, %columns: index) -> (memref<?x?xf32>, memref<4xf32>, memref<?xf32>) {
  %turned = memref.alloc(%columns, %rows) : memref<?x?xf32>
  %fixed = memref.alloc() : memref<4xf32>
  %line = memref.alloc(%rows) : memref<?xf32>
  return %turned, %fixed, %line : memref<?x?xf32>, memref<4xf32>, memref<?xf32>
}

func.func @caller(%a: index, %b: index) -> memref<?x?xf32> {
  %all:3 = call @sized(%a, %b) : (index, index) -> (memref<?x?xf32>, memref<4xf32>, memref<?xf32>)
  return %all#0 : memref<?x?xf32>
}
