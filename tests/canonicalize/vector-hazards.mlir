// RUN: backview %s --canonicalize --cse
// RUN: backview %s --canonicalize --cse --check
// DIFFERS: MLIR changes what each of these computes.

func.func @accumulator_counts(%v: vector<2xi8>, %acc: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.multi_reduction <mul>, %v, %acc [] : vector<2xi8> to vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @masked_off_keeps_accumulator(%v: vector<2x1xi8>, %acc: vector<2xi8>, %m: vector<2x1xi1>) -> vector<2xi8> {
  %0 = vector.mask %m { vector.multi_reduction <add>, %v, %acc [1] : vector<2x1xi8> to vector<2xi8> }
    : vector<2x1xi1> -> vector<2xi8>
  return %0 : vector<2xi8>
}

func.func @masked_off_gives_identity(%v: vector<1xi8>, %m: vector<1xi1>) -> i8 {
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<1xi8> into i8 } : vector<1xi1> -> i8
  return %0 : i8
}

func.func @masked_is_not_unmasked(%v: vector<2xi8>, %m: vector<2xi1>) -> (i8, i8) {
  %0 = vector.reduction <add>, %v : vector<2xi8> into i8
  %1 = vector.mask %m { vector.reduction <add>, %v : vector<2xi8> into i8 } : vector<2xi1> -> i8
  return %0, %1 : i8, i8
}

func.func @masked_copy(%from: tensor<2xi8>, %to: tensor<2xi8>, %m: vector<2xi1>, %x: i8) -> tensor<2xi8> {
  %zero = arith.constant 0 : index
  %0 = vector.transfer_read %from[%zero], %x {in_bounds = [true]} : tensor<2xi8>, vector<2xi8>
  %1 = vector.transfer_write %0, %to[%zero], %m {in_bounds = [true]} : vector<2xi8>, tensor<2xi8>
  return %1 : tensor<2xi8>
}

func.func @stretched_then_reshaped(%v: vector<2x1xi8>) -> vector<2x2x1xi8> {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x2xi8>
  %1 = vector.shape_cast %0 : vector<2x2xi8> to vector<2x2x1xi8>
  return %1 : vector<2x2x1xi8>
}

func.func @least_size(%n: index) -> vector<2xi1> {
  %0 = vector.create_mask %n : vector<4xi1>
  %1 = vector.extract_strided_slice %0 {offsets = [2], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>
  return %1 : vector<2xi1>
}

func.func @unsigned_difference(%x: index, %y: index) -> i1 {
  %zero = index.constant 0
  %0 = index.sub %x, %y
  %1 = index.cmp ugt(%0, %zero)
  return %1 : i1
}
