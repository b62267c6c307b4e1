// RUN: backview %s --convert-to-emitc=complete --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc=complete --form-expressions --check
// DIFFERS: MLIR converts no loop that carries a buffer.
// DRIVER: int32_t f(size_t);
// DRIVER: int main(void) { printf("%d", f(5)); }
// PRINTS: 32

// Each round reads the last round's buffer after it has written its own, so they cannot be one variable.
func.func @f(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %first = memref.alloca() : memref<i32>
  memref.store %one, %first[] : memref<i32>
  %last = scf.for %i = %c0 to %n step %c1 iter_args(%old = %first) -> memref<i32> {
    %new = memref.alloca() : memref<i32>
    memref.store %one, %new[] : memref<i32>
    %value = memref.load %old[] : memref<i32>
    %twice = arith.addi %value, %value : i32
    memref.store %twice, %new[] : memref<i32>
    scf.yield %new : memref<i32>
  }
  %result = memref.load %last[] : memref<i32>
  return %result : i32
}
