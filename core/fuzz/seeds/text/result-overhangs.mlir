// RUN: backview %s --add-out-parameter
func.func @f(%a: memref<?xi8>) -> memref<5xi8> {
  %long = memref.reinterpret_cast %a to offset: [0], sizes: [5], strides: [1] : memref<?xi8> to memref<5xi8>
  return %long : memref<5xi8>
}
