// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

func.func @crossings(%m: memref<?xf32, strided<[2]>>, %t: tensor<?xf32>) {
  %0 = bufferization.to_tensor %m restrict writable : memref<?xf32, strided<[2]>> to tensor<?xf32>
  %1 = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32>
  %2 = bufferization.materialize_in_destination %0 in %t : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t in restrict writable %1 : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

func.func @lifetimes(%m: memref<4xf32>, %n: index, %c: i1) {
  %0 = bufferization.alloc_tensor(%n) size_hint=%n {memory_space = 1 : i64} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>
  bufferization.dealloc_tensor %1 : tensor<?xf32>
  %2 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
  %kept:2 = bufferization.dealloc (%2 : memref<4xf32>) if (%c) retain (%m, %2 : memref<4xf32>, memref<4xf32>)
  bufferization.dealloc {tag}
  return
}
