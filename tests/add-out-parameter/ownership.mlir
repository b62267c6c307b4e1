// RUN: backview %s --split-input-file --keep-names --add-out-parameter=drop-results
// DIFFERS: MLIR has no such pass.

// The caller did not own the global, so it frees the copy in each round.
memref.global "private" constant @t : memref<4096xi32> = dense<1>
func.func private @table() -> memref<4096xi32> {
  %g = memref.get_global @t : memref<4096xi32>
  return %g : memref<4096xi32>
}
func.func @f(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 0 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %z) -> i32 {
    %t = func.call @table() : () -> memref<4096xi32>
    %v = memref.load %t[%c0] : memref<4096xi32>
    %u = arith.addi %s, %v : i32
    scf.yield %u : i32
  }
  return %r : i32
}

// -----

// The caller used to free the one that is chosen, so now the callee does.
func.func @either(%c: i1) -> memref<2xf32> {
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %chosen = arith.select %c, %a, %b : memref<2xf32>
  return %chosen : memref<2xf32>
}

// -----

// Only the run shows whether the original is an allocation or the input.
func.func @new_or_given(%c: i1, %in: memref<2xf32>) -> memref<2xf32> {
  %chosen = scf.if %c -> memref<2xf32> {
    %new = memref.alloc() : memref<2xf32>
    scf.yield %new : memref<2xf32>
  } else {
    scf.yield %in : memref<2xf32>
  }
  return %chosen : memref<2xf32>
}
