// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR converts no function with two results.
// DRIVER: extern const int32_t pub[2];
// DRIVER: int32_t sw(size_t);
// DRIVER: void two(void);
// DRIVER: int main(void) { void (*volatile linked)(void) = two; printf("%d %d %d %d", pub[1], sw(-1), sw(1), linked != NULL); }
// PRINTS: 2 1 2 1

// Two results make the file C++. It converts no negative number in a list or a `case`, and the driver is C.
memref.global "private" constant @t : memref<2xindex> = dense<[-1, 2]>
memref.global "private" constant @w : memref<2x2xi32> = dense<[[1,2],[3,4]]>
memref.global constant @pub : memref<2xi32> = dense<[1,2]>
func.func @two(%i: index) -> (index, i32) {
  %g = memref.get_global @t : memref<2xindex>
  %w = memref.get_global @w : memref<2x2xi32>
  %v = memref.load %g[%i] : memref<2xindex>
  %x = memref.load %w[%i, %i] : memref<2x2xi32>
  return %v, %x : index, i32
}
func.func @sw(%i: index) -> i32 {
  %r = scf.index_switch %i -> i32
  case -1 { %c = arith.constant 1 : i32
    scf.yield %c : i32 }
  default { %c = arith.constant 2 : i32
    scf.yield %c : i32 }
  return %r : i32
}
