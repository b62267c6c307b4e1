// RUN: backview %s --lower-affine --split-input-file --verify-diagnostics
// DIFFERS: MLIR leaves the first as it is, and lets the strides of the last wrap to zero.

func.func @negative_modulus(%i: index) -> index {
  // expected-error @+1 {{it has a division or `mod` by -2}}
  %0 = affine.apply affine_map<(d0) -> (d0 mod -2)>(%i)
  return %0 : index
}

// -----

func.func @assignment(%x: f32) -> f32 {
  // expected-error @+1 {{`arith` has no op for its reduction `assign` of `f32`}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("assign") -> f32 {
    affine.yield %x : f32
  }
  return %0 : f32
}

// -----

func.func @signed_type(%x: si32) -> si32 {
  // expected-error @+1 {{`arith` has no op for its reduction `maxs` of `si32`}}
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> si32 {
    affine.yield %x : si32
  }
  return %0 : si32
}

// -----

func.func @transfer_of_another_rank(%tag: memref<1xi32>, %n: index) {
  // expected-error @+1 {{has 2 subscripts for `memref<1xi32>`}}
  affine.dma_wait %tag[0, 0], %n : memref<1xi32>
  return
}

// -----

func.func @huge_strides(%i: index) -> index {
  // expected-error @+1 {{its strides do not fit 64 bits}}
  %0:3 = affine.delinearize_index %i into (4294967296, 4294967296) : index, index, index
  return %0#0 : index
}
