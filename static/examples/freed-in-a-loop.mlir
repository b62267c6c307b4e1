// Each round makes a new buffer and is done with the last one. The first belongs to the caller, and must not be freed.
func.func @kernel(%start: memref<4xf32>, %twice: i1) -> memref<4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %rounds = arith.select %twice, %c2, %c0 : index
  %last = scf.for %i = %c0 to %rounds step %c1 iter_args(%old = %start) -> memref<4xf32> {
    %new = memref.alloc() : memref<4xf32>
    linalg.add ins(%old, %old : memref<4xf32>, memref<4xf32>) outs(%new : memref<4xf32>)
    scf.yield %new : memref<4xf32>
  }
  return %last : memref<4xf32>
}
