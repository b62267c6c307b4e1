// RUN: backview %s --convert-to-emitc --form-expressions --mlir-to-cpp=file
// RUN: backview %s --convert-to-emitc --form-expressions --check
// DIFFERS: MLIR takes the remainder of a `size_t`.
// DRIVER: size_t f(void);
// DRIVER: int main(void) { printf("%td", (ptrdiff_t)f()); }
// PRINTS: -6

// No factor is negative, but the product wraps to a number that is.
func.func @f() -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c10 = arith.constant 10 : index
  %k = arith.constant 1103515245 : index
  %r = scf.for %i = %c0 to %c10 step %c1 iter_args(%s = %c0) -> index {
    %a = arith.muli %i, %k : index
    %b = arith.addi %a, %c1 : index
    %c = arith.muli %b, %k : index
    %d = arith.remsi %c, %c10 : index
    scf.yield %d : index
  }
  return %r : index
}
