// A kernel with ops of another compiler in it. Their syntax is not known, so they are kept as written,
// and the pass only changes which values they name.
func.func @kernel(%a: memref<2x3xf32>) -> (memref<6xf32>, memref<6xf32>) {
  %staged = memref.alloc() : memref<6xf32>
  %flat = memref.collapse_shape %a [[0, 1]] : memref<2x3xf32> into memref<6xf32>
  hivm.hir.load ins(%flat : memref<6xf32>) outs(%staged : memref<6xf32>)
  hivm.hir.pipe_barrier[<PIPE_ALL>]

  %scaled = memref.alloc() : memref<6xf32>
  %block = hivm.hir.get_block_idx -> i64
  annotation.mark %block {logical_block_num} : i64
  %factor = arith.sitofp %block : i64 to f32
  affine.for %i = 0 to 6 {
    %x = affine.load %staged[%i] : memref<6xf32>
    %y = arith.mulf %x, %factor : f32
    affine.store %y, %scaled[%i] : memref<6xf32>
  }
  return %staged, %scaled : memref<6xf32>, memref<6xf32>
}
