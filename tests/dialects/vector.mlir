// RUN: backview %s

func.func @elements(%v: vector<2x4xf32>, %s: vector<[8]xi32>, %r: vector<4xi32>, %x: f32, %i: index) {
  %0 = vector.extract %v[1, %i] : f32 from vector<2x4xf32>
  %1 = vector.extract %v[%i] : vector<4xf32> from vector<2x4xf32>
  %2 = vector.insert %x, %v[-1, %i] : f32 into vector<2x4xf32>
  %3 = vector.from_elements %x, %0 : vector<1x2xf32>
  %4:2 = vector.to_elements %3 : vector<1x2xf32>
  %5 = vector.scalable.extract %s[4] : vector<4xi32> from vector<[8]xi32>
  %6 = vector.scalable.insert %r, %s[0] : vector<4xi32> into vector<[8]xi32>
  %7 = vector.step : vector<[4]xindex>
  %8 = vector.vscale
  %four = arith.constant 4 : index
  %9 = arith.muli %8, %four : index
  return
}

func.func @shapes(%v: vector<2x4xf32>, %u: vector<f32>, %x: f32) {
  %0 = vector.broadcast %x : f32 to vector<2x[4]xf32>
  %1 = vector.shape_cast %v : vector<2x4xf32> to vector<8xf32>
  %2 = vector.bitcast %v : vector<2x4xf32> to vector<2x16xi8>
  %3 = vector.transpose %v, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %4 = vector.shuffle %v, %v [3, -1, 0] : vector<2x4xf32>, vector<2x4xf32>
  %5 = vector.interleave %u, %u : vector<f32> -> vector<2xf32>
  %6, %7 = vector.deinterleave %v : vector<2x4xf32> -> vector<2x2xf32>
  %8 = vector.extract_strided_slice %v {offsets = [1], sizes = [1], strides = [1]} : vector<2x4xf32> to vector<1x4xf32>
  %9 = vector.insert_strided_slice %5, %v {offsets = [1, 2], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  return
}

#product = {
  indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
  iterator_types = ["parallel", "reduction"],
  note = "kept"
}

func.func @arithmetic(%m: vector<2x4xf32>, %r: vector<4xf32>, %c: vector<2xf32>, %x: f32) {
  %0 = vector.fma %r, %r, %r : vector<4xf32>
  %1 = vector.reduction <maximumf>, %r, %x fastmath<nnan> : vector<4xf32> into f32
  %2 = vector.multi_reduction <add>, %m, %c [1] : vector<2x4xf32> to vector<2xf32>
  %3:2 = vector.scan <mul>, %m, %r {inclusive = false, reduction_dim = 0 : i64} : vector<2x4xf32>, vector<4xf32>
  %4 = vector.outerproduct %c, %r : vector<2xf32>, vector<4xf32>
  %5 = vector.outerproduct %r, %x, %r {kind = #vector.kind<minnumf>} : vector<4xf32>, f32
  %6 = vector.contract #product %m, %r, %c : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

func.func @accesses(%b: memref<4x?xf32>, %s: memref<2x4xf32>, %t: tensor<8xf32>, %at: vector<4xi32>, %i: index) {
  %0 = vector.load %b[%i, %i] {alignment = 16, nontemporal = true} : memref<4x?xf32>, vector<4xf32>
  vector.store %0, %b[%i, %i] : memref<4x?xf32>, vector<4xf32>
  %m = vector.create_mask %i : vector<4xi1>
  %1 = vector.maskedload %b[%i, %i], %m, %0 : memref<4x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %b[%i, %i], %m, %1 : memref<4x?xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %b[%i, %i], %m, %0 : memref<4x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i, %i], %m, %2 : memref<4x?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %t[%i] [%at], %m, %0 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %b[%i, %i] [%at], %m, %3 : memref<4x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %4 = vector.scatter %t[%i] [%at], %m, %3 : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<8xf32>
  %5 = vector.type_cast %s : memref<2x4xf32> to memref<2xvector<4xf32>>
  return
}

func.func @transfers(%b: memref<?x?xf32>, %rows: memref<?xvector<4xf32>>, %t: tensor<8xf32>, %x: f32, %i: index) {
  %m = vector.constant_mask [3, 1] : vector<4x2xi1>
  %0 = vector.transfer_read %b[%i, %i], %x, %m {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
    : memref<?x?xf32>, vector<2x3x4xf32>
  %1 = vector.transfer_read %t[%i], %x {in_bounds = [true]} : tensor<8xf32>, vector<4xf32>
  %2 = vector.transfer_read %rows[%i], %1 : memref<?xvector<4xf32>>, vector<2x4xf32>
  vector.transfer_write %2, %b[%i, %i] {in_bounds = [false, false]} : vector<2x4xf32>, memref<?x?xf32>
  %3 = vector.transfer_write %1, %t[%i] : vector<4xf32>, tensor<8xf32>
  return
}

func.func @masks(%b: memref<?xf32>, %m: vector<4xi1>, %v: vector<4xf32>, %x: f32, %i: index) {
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %1 = vector.mask %m, %v { vector.transfer_read %b[%i], %x : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %m { vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %2 = vector.mask %m { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %m {} {note} : vector<4xi1>
  return
}

func.func @printing(%v: vector<4xf32>, %i: index) {
  vector.print %v : vector<4xf32>
  vector.print %i : index punctuation <comma>
  vector.print str "done\n"
  vector.print
  return
}
