// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

#tile_end = affine_map<(d0)[s0] -> (d0 + 16, s0)>
#inside = affine_set<(d0)[s0] : (d0 >= 0, s0 - d0 - 1 >= 0)>

func.func @maps(%i: index, %n: index) -> (index, index, index, index) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 4 + s0 mod 3)>(%i)[%n] {note}
  %1 = affine.apply affine_map<() -> (7)>()[]
  %2 = affine.min #tile_end(%i)[%n]
  %3 = affine.max #tile_end(%i, %n) {note}
  return %0, %1, %2, %3 : index, index, index, index
}

func.func @loops(%n: index, %start: f32) -> f32 {
  affine.for %i = -2 to %n step 16 {
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to min #tile_end(%i)[%n] {
    } {note}
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to min affine_map<() -> (9)>() step 2 {
      affine.yield
    }
  }
  %r:2 = affine.for %i = 0 to 4 iter_args(%x = %start, %k = %n) -> (f32, index) {
    affine.yield %x, %i : f32, index
  }
  return %r#0 : f32
}

func.func @conditionals(%i: index, %n: index, %a: f32, %b: f32) -> f32 {
  affine.if #inside(%i)[%n] {
  }
  affine.if affine_set<() : (1 == 0)>() {
  } else {
  } {note}
  %r = affine.if #inside(%i)[%n] -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  return %r : f32
}

func.func @boxes(%m: memref<?x?xf32>, %i: index, %n: index, %k: i32) -> f32 {
  affine.parallel () = () to () {
  }
  affine.parallel (%x, %y) = (0, max(%i, symbol(%n) - 8)) to (min(%i + 4, symbol(%n)), %i * 2) step (1, 2 * 2) {
  } {note}
  %r:2 = affine.parallel (%x) = (0) to (symbol(%n)) reduce ("maximumf", "ori") -> (f32, i32) {
    %v = affine.load %m[%x, %x] : memref<?x?xf32>
    affine.yield %v, %k : f32, i32
  }
  return %r#0 : f32
}

func.func @accesses(%m: memref<8x?xf32>, %cell: memref<f32>, %n: index) {
  affine.for %i = 0 to 8 {
    %v = affine.load %m[7 - %i, (%i + symbol(%n)) floordiv 2] {note} : memref<8x?xf32>
    affine.store %v, %cell[] : memref<f32>
    %row = affine.vector_load %m[%i, 0] : memref<8x?xf32>, vector<4xf32>
    affine.vector_store %row, %m[%i mod 2, 4] {note} : memref<8x?xf32>, vector<4xf32>
    affine.prefetch %m[%i + 1, 0], read, locality<3>, data : memref<8x?xf32>
    affine.prefetch %cell[], write, locality<0>, instr {note} : memref<f32>
  }
  return
}

func.func @transfers(%far: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
  affine.dma_start %far[%i * 8], %near[0], %tag[0], %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_start %near[0], %far[symbol(%i)], %tag[0], %n, %i, %n : memref<8xf32, 1>, memref<64xf32>, memref<1xi32>
  affine.dma_start %near[0], %far[0], %tag[0], %n, : memref<8xf32, 1>, memref<64xf32>, memref<1xi32>
  affine.dma_wait %tag[%i], %n : memref<1xi32>
  return
}

func.func @coordinates(%i: index, %n: index) -> (index, index) {
  %a:3 = affine.delinearize_index %i into (2, %n, 8) : index, index, index
  %b:2 = affine.delinearize_index %i into (%n) {note} : index, index
  %0 = affine.linearize_index disjoint [%a#0, %a#1, %a#2] by (2, %n, 8) : index
  %1 = affine.linearize_index [%b#0, %b#1] by (4) {note} : index
  return %0, %1 : index, index
}

// Each of these is a symbol, though it is defined inside the loop.
func.func @symbols(%m: memref<?xf32>, %n: index, %k: i32) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %twice = arith.addi %n, %n : index
    %size = memref.dim %m, %zero : memref<?xf32>
    %local = memref.alloc(%n) : memref<4x?xf32>
    %loose = memref.cast %local : memref<4x?xf32> to memref<?x?xf32>
    %rows = memref.dim %loose, %zero : memref<?x?xf32>
    %columns = memref.dim %loose, %one : memref<?x?xf32>
    affine.for %j = %twice to %size {
    }
    affine.for %j = %rows to %columns {
    }
    %digits:2 = affine.delinearize_index %i into (2) : index, index
    %v = affine.load %m[%digits#1] : memref<?xf32>
  }
  return
}

// Whether an op may be hoisted has no bearing on whether it gives a symbol.
func.func @remainders_as_symbols(%m: memref<?x?xf32>, %a: index, %b: index, %x: f32) {
  affine.for %i = 0 to 4 {
    %rest = arith.remui %a, %b : index
    %rows = arith.floordivsi %a, %b : index
    affine.store %x, %m[symbol(%rows), %i + symbol(%rest)] : memref<?x?xf32>
  }
  return
}
