// RUN: backview %s --convert-vector-to-llvm --execute

// LLVM gives a row of three elements the room of four, but reads only the three.
func.func @main() {
  %m = memref.alloca() : memref<3xi32>
  %c0 = arith.constant 0 : index
  %v = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  vector.store %v, %m[%c0] : memref<3xi32>, vector<3xi32>
  %0 = vector.load %m[%c0] : memref<3xi32>, vector<3xi32>
  %1 = vector.reduction <add>, %0 : vector<3xi32> into i32
  vector.print %1 : i32
  return
}
