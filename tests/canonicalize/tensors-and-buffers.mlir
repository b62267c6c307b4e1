// RUN: backview %s --canonicalize

func.func @round_trips(%t: tensor<4xi8>, %m: memref<4xi8>, %s: memref<?xi8, strided<[?]>>)
    -> (tensor<4xi8>, memref<4xi8>, memref<4xi8, strided<[?]>>, memref<?xi8>) {
  %buffer = bufferization.to_buffer %t : tensor<4xi8> to memref<4xi8>
  %tensor = bufferization.to_tensor %buffer : memref<4xi8> to tensor<4xi8>
  %read = bufferization.to_tensor %m : memref<4xi8> to tensor<4xi8>
  %same = bufferization.to_buffer %read : tensor<4xi8> to memref<4xi8>
  %cast = bufferization.to_buffer %read : tensor<4xi8> to memref<4xi8, strided<[?]>>
  %spread = bufferization.to_tensor %s : memref<?xi8, strided<[?]>> to tensor<?xi8>
  %copied = bufferization.to_buffer %spread : tensor<?xi8> to memref<?xi8>
  return %tensor, %same, %cast, %copied : tensor<4xi8>, memref<4xi8>, memref<4xi8, strided<[?]>>, memref<?xi8>
}

func.func @questions(%t: tensor<?xi8>, %m: memref<?xi8>, %i: index) -> (index, i8, index, index) {
  %c0 = arith.constant 0 : index
  %buffer = bufferization.to_buffer %t : tensor<?xi8> to memref<?xi8>
  %size = memref.dim %buffer, %c0 : memref<?xi8>
  %element = memref.load %buffer[%i] : memref<?xi8>
  %tensor = bufferization.to_tensor %m : memref<?xi8> to tensor<?xi8>
  %other = tensor.dim %tensor, %c0 : tensor<?xi8>
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<?xi8>
  %copied = tensor.dim %copy, %c0 : tensor<?xi8>
  return %size, %element, %other, %copied : index, i8, index, index
}

func.func @sizes(%t: tensor<4xi8>, %u: tensor<?xi8>, %n: index) -> (memref<?xi8>, tensor<?x?xi8>, tensor<?xi8>) {
  %c4 = arith.constant 4 : index
  %open = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %buffer = bufferization.to_buffer %open read_only : tensor<?xi8> to memref<?xi8>
  %fresh = bufferization.alloc_tensor(%n, %c4) : tensor<?x?xi8>
  %placed = bufferization.materialize_in_destination %u in %open : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>
  return %buffer, %fresh, %placed : memref<?xi8>, tensor<?x?xi8>, tensor<?xi8>
}
