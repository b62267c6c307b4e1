// RUN: backview %s --loop-invariant-code-motion --check

// Once hoisted, the read may be out of bounds where the loop has no round. Nothing uses what it gives then.
func.func @sum(%t: tensor<?xi32>, %i: index, %n: i2) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %count = arith.index_castui %n : i2 to index
  %r = scf.for %j = %c0 to %count step %c1 iter_args(%sum = %zero) -> i32 {
    %element = tensor.extract %t[%i] : tensor<?xi32>
    %next = arith.addi %sum, %element : i32
    scf.yield %next : i32
  }
  return %r : i32
}
