// RUN: backview %s --canonicalize --mlir-print-local-scope

func.func @folds(%i: index) -> (index, index, index) {
  %seven = arith.constant 7 : index
  %zero = arith.constant 0 : index
  %0 = affine.apply affine_map<(d0, d1) -> (d1)>(%seven, %i)
  %1 = affine.apply affine_map<(d0)[s0] -> (-d0 floordiv 2 + d0 mod 4)>(%seven)[%i]
  %2 = affine.apply affine_map<()[s0, s1] -> (s0 ceildiv s1)>()[%seven, %zero]
  return %0, %1, %2 : index, index, index
}

func.func @composition(%n: index) {
  %three = arith.constant 3 : index
  affine.for %i = 0 to %n {
    %scaled = affine.apply affine_map<(d0, d1)[s0] -> (d0 * s0 + d1)>(%i, %n)[%three]
    %shifted = affine.apply affine_map<(d0, d1) -> (d0 - d1 + 1)>(%scaled, %i)
    "use"(%shifted) : (index) -> ()
  }
  return
}

func.func @normal_form(%a: index, %b: index) {
  %0 = affine.apply affine_map<()[s0, s1] -> ((s1 + s0) * 3 - s0 + 2 - s1)>()[%a, %b]
  %1 = affine.apply affine_map<()[s0, s1] -> ((s0 * 4 + s1 * 6) floordiv 8)>()[%a, %b]
  %2 = affine.apply affine_map<()[s0] -> (s0 mod 4 + (s0 floordiv 4) * 4)>()[%a]
  %3 = affine.apply affine_map<()[s0, s1] -> ((s0 * 6 + s1 * 3) ceildiv 3)>()[%a, %b]
  %4 = affine.apply affine_map<()[s0, s1] -> (s0 - s1)>()[%a, %a]
  "use.linear"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  %5 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + s1 * 2) floordiv s1)>()[%a, %b]
  %6 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1) mod s1)>()[%a, %b]
  %7 = affine.apply affine_map<()[s0, s1] -> ((s0 - s0 mod s1) mod s1)>()[%a, %b]
  %8 = affine.apply affine_map<()[s0, s1] -> (s1 + s0 * s1 + s0 + s1)>()[%a, %b]
  %9 = affine.apply affine_map<()[s0, s1] -> ((s0 * s1 + 1) floordiv s1)>()[%a, %b]
  "use.semi_affine"(%5, %6, %7, %8, %9) : (index, index, index, index, index) -> ()
  return
}

func.func @known_quotients(%n: index) {
  affine.for %tile = 0 to %n step 8 {
    affine.for %i = 0 to 8 {
      %0 = affine.apply affine_map<(d0) -> (d0 mod 8)>(%i)
      %1 = affine.apply affine_map<(d0) -> ((d0 + 1) ceildiv 8)>(%i)
      %2 = affine.apply affine_map<(d0) -> (d0 mod 4)>(%tile)
      %3 = affine.apply affine_map<(d0, d1) -> ((d0 + d1) floordiv 16)>(%tile, %i)
      %4 = affine.apply affine_map<(d0, d1) -> ((d0 + d1) mod 4)>(%tile, %i)
      "use.known"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
      %5 = affine.apply affine_map<(d0) -> (d0 floordiv 7)>(%i)
      %6 = affine.apply affine_map<(d0, d1) -> ((d0 + d1) mod 16)>(%tile, %i)
      "use.unknown"(%5, %6) : (index, index) -> ()
    }
  }
  return
}

func.func @accesses(%m: memref<64xf32>, %tag: memref<1xi32>, %n: index) {
  %loose = memref.cast %m : memref<64xf32> to memref<?xf32>
  %loose_tag = memref.cast %tag : memref<1xi32> to memref<?xi32>
  affine.for %i = 0 to 32 {
    %next = affine.apply affine_map<(d0) -> (d0 + 1)>(%i)
    %x = affine.load %loose[%next] : memref<?xf32>
    affine.store %x, %loose[%next + %n] : memref<?xf32>
    %row = affine.vector_load %m[%next] : memref<64xf32>, vector<2xf32>
    affine.vector_store %row, %m[%next * 2] : memref<64xf32>, vector<2xf32>
    affine.prefetch %loose[%next], write, locality<2>, data : memref<?xf32>
    affine.dma_start %loose[%i], %m[0], %loose_tag[0], %n : memref<?xf32>, memref<64xf32>, memref<?xi32>
    affine.dma_wait %loose_tag[0], %n : memref<?xi32>
  }
  return
}

memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]>
memref.global "private" constant @sevens : memref<4xi32> = dense<7>
memref.global "private" @variable : memref<4xi32> = dense<7>

func.func @globals(%i: index) -> (i32, i32, i32, i32) {
  %table = memref.get_global @table : memref<2x2xi32>
  %sevens = memref.get_global @sevens : memref<4xi32>
  %variable = memref.get_global @variable : memref<4xi32>
  %0 = affine.load %table[1, 0] : memref<2x2xi32>
  %1 = affine.load %sevens[symbol(%i)] : memref<4xi32>
  %2 = affine.load %table[1, symbol(%i)] : memref<2x2xi32>
  %3 = affine.load %variable[0] : memref<4xi32>
  return %0, %1, %2, %3 : i32, i32, i32, i32
}

func.func @min(%a: index, %b: index) {
  %four = arith.constant 4 : index
  %inner = affine.min affine_map<()[s0] -> (16, s0 * 2)>()[%b]
  %other = affine.max affine_map<()[s0] -> (16, s0 * 2)>()[%b]
  %0 = affine.min affine_map<()[s0] -> (s0)>()[%a]
  %1 = affine.min affine_map<(d0) -> (d0 * 3, 10)>(%four)
  %2 = affine.min affine_map<(d0)[s0] -> (d0 * 3, s0)>(%four)[%a]
  %3 = affine.min affine_map<()[s0] -> (s0 + 1, s0 + 1)>()[%a]
  %4 = affine.min affine_map<()[s0, s1] -> (s0 - 1, s1)>()[%a, %inner]
  "use.simpler"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  %5 = affine.min affine_map<()[s0] -> (8, s0)>()[%other]
  %6 = affine.min affine_map<()[s0] -> (s0 floordiv 2, 8)>()[%a]
  "use.kept"(%5, %6) : (index, index) -> ()
  return
}

func.func @max(%a: index, %b: index) {
  %four = arith.constant 4 : index
  %inner = affine.max affine_map<()[s0] -> (16, s0 * 2)>()[%b]
  %other = affine.min affine_map<()[s0] -> (16, s0 * 2)>()[%b]
  %0 = affine.max affine_map<()[s0] -> (s0)>()[%a]
  %1 = affine.max affine_map<(d0) -> (d0 * 3, 10)>(%four)
  %2 = affine.max affine_map<(d0)[s0] -> (d0 * 3, s0)>(%four)[%a]
  %3 = affine.max affine_map<()[s0] -> (s0 + 1, s0 + 1)>()[%a]
  %4 = affine.max affine_map<()[s0, s1] -> (s0 - 1, s1)>()[%a, %inner]
  "use.simpler"(%0, %1, %2, %3, %4) : (index, index, index, index, index) -> ()
  %5 = affine.max affine_map<()[s0] -> (8, s0)>()[%other]
  %6 = affine.max affine_map<()[s0] -> (s0 floordiv 2, 8)>()[%a]
  "use.kept"(%5, %6) : (index, index) -> ()
  return
}
