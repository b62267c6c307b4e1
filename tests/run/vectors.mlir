// RUN: backview %s --execute=moves
// RUN: backview %s --execute=arithmetic
// RUN: backview %s --execute=accesses
// RUN: backview %s --execute=transfers
// RUN: backview %s --execute=masked
// RUN: backview %s --execute=printing
// RUN: backview %s --execute=indices
// RUN: backview %s --execute=scalable
// RUN: backview %s --execute=tensors
// RUN: not backview %s --execute=past_the_allocation
// RUN: not backview %s --execute=broken_promise

memref.global "private" @numbers : memref<3x4xi32> = dense<[[0, 1, 2, 3], [10, 11, 12, 13], [20, 21, 22, 23]]>

func.func @moves() {
  %one = arith.constant 1 : index
  %m = arith.constant dense<[[1, 2, 3, 4], [5, 6, 7, 8]]> : vector<2x4xi16>
  %x = vector.extract %m[1, %one] : i16 from vector<2x4xi16>
  %0 = vector.insert %x, %m[0, %one] : i16 into vector<2x4xi16>
  vector.print %0 : vector<2x4xi16>
  %1 = vector.transpose %m, [1, 0] : vector<2x4xi16> to vector<4x2xi16>
  vector.print %1 : vector<4x2xi16>
  %2 = vector.shape_cast %m : vector<2x4xi16> to vector<4x2xi16>
  %3 = vector.shuffle %1, %2 [7, 0] : vector<4x2xi16>, vector<4x2xi16>
  vector.print %3 : vector<2x2xi16>
  %even, %odd = vector.deinterleave %m : vector<2x4xi16> -> vector<2x2xi16>
  %4 = vector.interleave %odd, %even : vector<2x2xi16> -> vector<2x4xi16>
  vector.print %4 : vector<2x4xi16>
  %5 = vector.extract_strided_slice %m {offsets = [0, 3], sizes = [2, 1], strides = [1, 1]} : vector<2x4xi16> to vector<2x1xi16>
  %6 = vector.broadcast %5 : vector<2x1xi16> to vector<2x2xi16>
  %7 = vector.insert_strided_slice %6, %m {offsets = [0, 1], strides = [1, 1]} : vector<2x2xi16> into vector<2x4xi16>
  vector.print %7 : vector<2x4xi16>
  %8 = vector.bitcast %m : vector<2x4xi16> to vector<2x2xi32>
  %e:4 = vector.to_elements %8 : vector<2x2xi32>
  %9 = vector.from_elements %e#3, %e#0 : vector<2xi32>
  vector.print %9 : vector<2xi32>
  return
}

#product = {
  indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>],
  iterator_types = ["parallel", "parallel", "reduction"]
}

func.func @arithmetic() {
  %m = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : vector<2x3xf32>
  %r = arith.constant dense<[0.5, -1.0, 2.0]> : vector<3xf32>
  %c = arith.constant dense<[100.0, 200.0]> : vector<2xf32>
  %0 = vector.fma %r, %r, %r : vector<3xf32>
  vector.print %0 : vector<3xf32>
  %1 = vector.reduction <minimumf>, %r : vector<3xf32> into f32
  vector.print %1 : f32
  %2 = vector.multi_reduction <add>, %m, %c [1] : vector<2x3xf32> to vector<2xf32>
  vector.print %2 : vector<2xf32>
  %3 = vector.outerproduct %c, %r, %m : vector<2xf32>, vector<3xf32>
  vector.print %3 : vector<2x3xf32>
  %bytes = arith.constant dense<[[100, 100, -1], [1, 2, 3]]> : vector<2x3xi8>
  %ones = arith.constant dense<1> : vector<2x2xi32>
  %4 = vector.contract #product %bytes, %bytes, %ones : vector<2x3xi8>, vector<2x3xi8> into vector<2x2xi32>
  vector.print %4 : vector<2x2xi32>
  %5:2 = vector.scan <add>, %m, %c {inclusive = false, reduction_dim = 1 : i64} : vector<2x3xf32>, vector<2xf32>
  vector.print %5#0 : vector<2x3xf32>
  %6:2 = vector.scan <mul>, %m, %r {inclusive = true, reduction_dim = 0 : i64} : vector<2x3xf32>, vector<3xf32>
  vector.print %6#1 : vector<3xf32>
  return
}

func.func @accesses() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %b = memref.get_global @numbers : memref<3x4xi32>
  %m = arith.constant dense<[true, false, true, true]> : vector<4xi1>
  %other = arith.constant dense<-1> : vector<4xi32>
  %at = arith.constant dense<[4, 99, -1, 0]> : vector<4xi32>
  %0 = vector.load %b[%zero, %one] : memref<3x4xi32>, vector<4xi32>
  vector.print %0 : vector<4xi32>
  %1 = vector.maskedload %b[%one, %zero], %m, %other : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %1 : vector<4xi32>
  %2 = vector.expandload %b[%one, %zero], %m, %other : memref<3x4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %2 : vector<4xi32>
  %3 = vector.gather %b[%one, %one] [%at], %m, %other : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.print %3 : vector<4xi32>
  vector.compressstore %b[%zero, %zero], %m, %3 : memref<3x4xi32>, vector<4xi1>, vector<4xi32>
  vector.scatter %b[%one, %one] [%at], %m, %0 : memref<3x4xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  %whole = vector.type_cast %b : memref<3x4xi32> to memref<vector<3x4xi32>>
  %4 = memref.load %whole[] : memref<vector<3x4xi32>>
  vector.print %4 : vector<3x4xi32>
  return
}

func.func @transfers() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %b = memref.get_global @numbers : memref<3x4xi32>
  %0 = vector.transfer_read %b[%two, %two], %pad : memref<3x4xi32>, vector<2x3xi32>
  vector.print %0 : vector<2x3xi32>
  %m = vector.constant_mask [1, 2] : vector<2x3xi1>
  %1 = vector.transfer_read %b[%one, %one], %pad, %m {permutation_map = affine_map<(i, j) -> (j, 0, i)>}
    : memref<3x4xi32>, vector<3x2x2xi32>
  vector.print %1 : vector<3x2x2xi32>
  vector.transfer_write %0, %b[%one, %two] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<2x3xi32>, memref<3x4xi32>
  %2 = vector.transfer_read %b[%one, %one], %pad {in_bounds = [true, true]} : memref<3x4xi32>, vector<2x3xi32>
  vector.print %2 : vector<2x3xi32>
  return
}

func.func @masked() {
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %pad = arith.constant -1 : i32
  %b = memref.get_global @numbers : memref<3x4xi32>
  %v = arith.constant dense<[2, 3, 5, 7]> : vector<4xi32>
  %m = vector.create_mask %two : vector<4xi1>
  %0 = vector.mask %m { vector.reduction <mul>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  vector.print %0 : i32
  %1 = vector.mask %m { vector.transfer_read %b[%one, %one], %pad : memref<3x4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.print %1 : vector<4xi32>
  %2 = vector.mask %m, %v { vector.transfer_read %b[%one, %one], %pad : memref<3x4xi32>, vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  vector.print %2 : vector<4xi32>
  %3 = vector.mask %m { vector.outerproduct %v, %pad, %1 : vector<4xi32>, i32 } : vector<4xi1> -> vector<4xi32>
  vector.print %3 : vector<4xi32>
  return
}

func.func @printing() {
  %alone = arith.constant dense<1.0e10> : vector<f32>
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  %minus = arith.constant -1 : index
  vector.print %alone : vector<f32>
  vector.print str "bits: "
  vector.print %bits : vector<2xi1> punctuation <comma>
  vector.print punctuation <open>
  vector.print %minus : index punctuation <close>
  vector.print
  return
}

func.func @indices() {
  %minus = index.constant -7
  %two = index.constant 2
  %0 = index.ceildivs %minus, %two
  %1 = index.floordivs %minus, %two
  %2 = index.mul %0, %1
  vector.print %2 : index
  %3 = index.cmp ult(%two, %minus)
  vector.print %3 : i1
  %4 = index.casts %minus : index to i8
  %5 = index.castu %4 : i8 to index
  vector.print %5 : index
  %6 = index.sizeof
  vector.print %6 : index
  return
}

func.func @scalable() {
  %scale = vector.vscale
  vector.print %scale : index
  %steps = vector.step : vector<[4]xindex>
  %end = vector.scalable.extract %steps[2] : vector<2xindex> from vector<[4]xindex>
  %0 = vector.scalable.insert %end, %steps[0] : vector<2xindex> into vector<[4]xindex>
  vector.print %0 : vector<[4]xindex>
  return
}

// A write gives a new tensor, and leaves the old one as it is.
func.func @tensors() {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %t = arith.constant dense<[1, 2, 3]> : tensor<3xi32>
  %v = arith.constant dense<[7, 8, 9]> : vector<3xi32>
  %new = vector.transfer_write %v, %t[%one] : vector<3xi32>, tensor<3xi32>
  %0 = vector.transfer_read %new[%zero], %pad : tensor<3xi32>, vector<4xi32>
  vector.print %0 : vector<4xi32>
  %1 = vector.transfer_read %t[%zero], %pad : tensor<3xi32>, vector<4xi32>
  vector.print %1 : vector<4xi32>
  return
}

func.func @past_the_allocation() {
  %two = arith.constant 2 : index
  %b = memref.get_global @numbers : memref<3x4xi32>
  %0 = vector.load %b[%two, %two] : memref<3x4xi32>, vector<4xi32>
  return
}

func.func @broken_promise() {
  %one = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %b = memref.get_global @numbers : memref<3x4xi32>
  %0 = vector.transfer_read %b[%one, %one], %pad {in_bounds = [true]} : memref<3x4xi32>, vector<4xi32>
  return
}
