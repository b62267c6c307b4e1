// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// DIFFERS: MLIR converts no `alloca_scope`.
// DRIVER: int32_t f(size_t, bool);
// DRIVER: int main(void) { printf("%d", f(1000000, true)); }
// PRINTS: 1000000

// A buffer that leaves its block but not its round is one variable, so a million rounds take no more stack than one.
func.func @f(%n: index, %flag: i1) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %other = memref.alloca() : memref<64xi32>
  %sum = scf.for %i = %c0 to %n step %c1 iter_args(%before = %zero) -> i32 {
    %after = memref.alloca_scope -> i32 {
      %buffer = scf.if %flag -> memref<64xi32> {
        %new = memref.alloca() : memref<64xi32>
        scf.yield %new : memref<64xi32>
      } else {
        scf.yield %other : memref<64xi32>
      }
      memref.store %before, %buffer[%c1] : memref<64xi32>
      %value = memref.load %buffer[%c1] : memref<64xi32>
      %more = arith.addi %value, %one : i32
      memref.alloca_scope.return %more : i32
    }
    scf.yield %after : i32
  }
  return %sum : i32
}
