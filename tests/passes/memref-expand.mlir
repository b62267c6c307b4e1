// RUN: backview %s --memref-expand

func.func @reshapes(%m: memref<*xf32>, %narrow: memref<3xi32>, %wide: memref<3xindex>, %any: memref<?xindex>)
    -> (memref<?x?x8xf32>, memref<?x4x?xf32>, memref<2x4x8xf32>, memref<*xf32>) {
  %a = memref.reshape %m(%narrow) : (memref<*xf32>, memref<3xi32>) -> memref<?x?x8xf32>
  %b = memref.reshape %m(%wide) : (memref<*xf32>, memref<3xindex>) -> memref<?x4x?xf32>
  %c = memref.reshape %m(%wide) : (memref<*xf32>, memref<3xindex>) -> memref<2x4x8xf32>
  %unranked = memref.reshape %m(%any) : (memref<*xf32>, memref<?xindex>) -> memref<*xf32>
  return %a, %b, %c, %unranked : memref<?x?x8xf32>, memref<?x4x?xf32>, memref<2x4x8xf32>, memref<*xf32>
}
