// RUN: backview %s --lower-affine

func.func @operators(%i: index, %n: index) -> (index, index, index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 3 - s0)>(%i)[%n]
  %1 = affine.apply affine_map<(d0) -> (d0 mod 4)>(%i)
  %2 = affine.apply affine_map<(d0)[s0] -> (d0 floordiv s0)>(%i)[%n]
  return %0, %1, %2 : index, index, index
}

// The loop's bounds show that the dividend can be negated, so MLIR's ops are right.
func.func @bounded_ceiling(%m: memref<8xindex>) {
  affine.for %i = -9 to 9 {
    %0 = affine.apply affine_map<(d0) -> (d0 ceildiv 4)>(%i)
    affine.store %0, %m[0] : memref<8xindex>
  }
  return
}

func.func @choices(%i: index, %n: index) -> (index, index) {
  %0 = affine.min affine_map<(d0)[s0] -> (d0 + 8, s0, 100)>(%i)[%n]
  %1 = affine.max affine_map<(d0) -> (d0, 0)>(%i)
  return %0, %1 : index, index
}

// Each op is folded first, on its operands as they were written.
func.func @folds() -> (index, f32) {
  %two = arith.constant 2 : index
  %x = arith.constant 4.0 : f32
  %0 = affine.apply affine_map<(d0) -> (d0 * 5)>(%two)
  %1 = affine.apply affine_map<(d0) -> (d0 + 1)>(%0)
  %2 = math.sqrt %x : f32
  affine.for %i = %two to %1 {
  }
  return %1, %2 : index, f32
}

func.func @tiled_sum(%m: memref<64xf32>, %start: f32) -> f32 {
  %sum = affine.for %tile = 0 to 64 step 16 iter_args(%outer = %start) -> f32 {
    %part = affine.for %i = affine_map<(d0) -> (d0)>(%tile) to min affine_map<(d0) -> (d0 + 16, 64)>(%tile)
        iter_args(%inner = %outer) -> f32 {
      %mirrored = affine.apply affine_map<(d0) -> (63 - d0)>(%i)
      %x = affine.load %m[%mirrored] : memref<64xf32>
      %next = arith.addf %inner, %x : f32
      affine.store %next, %m[%i] : memref<64xf32>
      affine.yield %next : f32
    }
    affine.yield %part : f32
  }
  return %sum : f32
}

func.func @conditionals(%n: index, %a: f32, %b: f32) -> f32 {
  affine.if affine_set<()[s0] : (s0 - 1 >= 0, s0 mod 2 == 0)>()[%n] {
    "use"() : () -> ()
  }
  %0 = affine.if affine_set<()[s0] : (s0 == 0)>()[%n] -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  return %0 : f32
}

func.func @boxes(%m: memref<?x?xf32>, %n: index, %k: i32) -> (f32, f32, i32) {
  affine.parallel (%i, %j) = (0, max(1, symbol(%n) - 4)) to (min(8, symbol(%n)), symbol(%n)) step (2, 1) {
    "use"(%i, %j) : (index, index) -> ()
  }
  %0:3 = affine.parallel (%i) = (0) to (8) reduce ("addf", "maximumf", "andi") -> (f32, f32, i32) {
    %x = affine.load %m[%i, 0] : memref<?x?xf32>
    affine.yield %x, %x, %k : f32, f32, i32
  }
  return %0#0, %0#1, %0#2 : f32, f32, i32
}

func.func @transfers(%far: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
  affine.prefetch %far[%i + 8], read, locality<3>, data : memref<64xf32>
  affine.dma_start %far[%i * 8], %near[1], %tag[0], %n, %i, %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[0], %n : memref<1xi32>
  return
}

func.func @coordinates(%i: index, %n: index) {
  %0:4 = affine.delinearize_index %i into (5, %n, 3, %n) : index, index, index, index
  "use"(%0#0, %0#1, %0#2, %0#3) : (index, index, index, index) -> ()
  affine.for %j = 0 to 4 {
    %1 = affine.linearize_index disjoint [%j, %i, %n] by (%n, 8) : index
    %2 = affine.linearize_index [%i, %j, %n] by (2, 4, %n) : index
    "use"(%1, %2) : (index, index) -> ()
  }
  return
}
