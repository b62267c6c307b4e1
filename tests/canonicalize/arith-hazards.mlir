// RUN: backview %s --canonicalize
// DIFFERS: MLIR changes the value of each of these, or fails on it.

// MLIR returns %i, which is wrong for 300.
func.func @round_trip_through_a_byte(%i: index) -> (index, index) {
  %signed = arith.index_cast %i : index to i8
  %unsigned = arith.index_castui %i : index to i8
  %0 = arith.index_cast %signed : i8 to index
  %1 = arith.index_castui %unsigned : i8 to index
  return %0, %1 : index, index
}

// MLIR keeps the flags, and so gives poison for -100, for 10, for 30 and for -1.
func.func @constants_that_wrap(%x: i8) -> (i8, i8, i8, i8) {
  %two = arith.constant 2 : i8
  %five = arith.constant 5 : i8
  %sixty_four = arith.constant 64 : i8
  %hundred = arith.constant 100 : i8
  %large = arith.constant 180 : i8
  %plus = arith.addi %x, %hundred overflow<nsw> : i8
  %minus = arith.subi %x, %five overflow<nuw> : i8
  %from = arith.subi %hundred, %x overflow<nuw> : i8
  %twice = arith.muli %x, %two overflow<nsw> : i8
  %0 = arith.addi %plus, %hundred overflow<nsw> : i8
  %1 = arith.addi %minus, %two overflow<nuw> : i8
  %2 = arith.addi %from, %large overflow<nuw> : i8
  %3 = arith.muli %twice, %sixty_four overflow<nsw> : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// MLIR keeps the flags, and so gives poison for 65536 and for -1.
func.func @promises_of_truncations(%x: i32) -> (i8, i8) {
  %amount = arith.constant 24 : i32
  %half = arith.trunci %x : i32 to i16
  %top = arith.shrsi %x, %amount : i32
  %0 = arith.trunci %half overflow<nuw> : i16 to i8
  %1 = arith.trunci %top overflow<nsw> : i32 to i8
  return %0, %1 : i8, i8
}

// MLIR converts straight to bf16, which for 2^24 + 2^16 + 1 rounds up instead of down.
func.func @rounded_twice(%x: i32) -> bf16 {
  %single = arith.sitofp %x : i32 to f32
  %0 = arith.truncf %single : f32 to bf16
  return %0 : bf16
}

// MLIR gives a NaN.
func.func @angle_of_the_origin() -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = math.atan2 %zero, %zero : f32
  return %0 : f32
}

// MLIR looks only at the last element's shift, and gives a number for the first.
func.func @one_shift_too_far() -> vector<2xi8> {
  %ones = arith.constant dense<1> : vector<2xi8>
  %amounts = arith.constant dense<[9, 1]> : vector<2xi8>
  %0 = arith.shli %ones, %amounts : vector<2xi8>
  return %0 : vector<2xi8>
}

// MLIR crashes, or makes an `arith.extsi` to `index`.
func.func @refused_by_mlir(%x: i8, %i: index) -> (i1, i1, index) {
  %poison = ub.poison : i8
  %limit = arith.constant 2.5 : f32
  %one = arith.constant 1 : index
  %float = arith.sitofp %x : i8 to f32
  %0 = arith.cmpf true, %float, %limit : f32
  %1:2 = arith.addui_extended %x, %poison : i8, i1
  %2:2 = arith.mulsi_extended %i, %one : index
  return %0, %1#1, %2#1 : i1, i1, index
}
