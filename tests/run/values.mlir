// RUN: backview %s --run=narrow_floats
// RUN: backview %s --run=rounding_modes
// RUN: backview %s --run=classes
// RUN: backview %s --run=scaled_and_clamped
// RUN: backview %s --run=wide_numbers
// RUN: backview %s --run=harmless_poison
// RUN: backview %s --run=affine_poison --arg="4611686018427387904 : index"
// RUN: backview %s --run=softmax
// RUN: backview %s --run=transfer
// RUN: backview %s --run=external

func.func private @sensor(memref<2xi32>, index) -> i8

// 2049 is a tie in f16, 257 in bf16, and 448 is the largest f8E4M3FN.
func.func @narrow_floats() -> (f16, bf16, i1) {
  %a = arith.constant 2048.0 : f16
  %b = arith.constant 1.0 : f16
  %half = arith.addf %a, %b : f16
  %n = arith.constant 259 : i32
  %brain = arith.sitofp %n : i32 to bf16
  %top = arith.constant 448.0 : f8E4M3FN
  %beyond = arith.addf %top, %top : f8E4M3FN
  %is_nan = math.isnan %beyond : f8E4M3FN
  return %half, %brain, %is_nan : f16, bf16, i1
}

func.func @rounding_modes() -> (f16, f16, f16, f16, f16) {
  %x = arith.constant -2049.0 : f32
  %0 = arith.truncf %x to_nearest_even : f32 to f16
  %1 = arith.truncf %x downward : f32 to f16
  %2 = arith.truncf %x upward : f32 to f16
  %3 = arith.truncf %x toward_zero : f32 to f16
  %4 = arith.truncf %x to_nearest_away : f32 to f16
  return %0, %1, %2, %3, %4 : f16, f16, f16, f16, f16
}

// Zero, the largest subnormal, the smallest normal number, minus infinity and a NaN.
func.func @classes() -> (vector<5xi1>, vector<5xi1>) {
  %x = arith.constant dense<[0x0000, 0x03FF, 0x0400, 0xFC00, 0x7E00]> : vector<5xf16>
  %infinite = math.isinf %x : vector<5xf16>
  %normal = math.isnormal %x : vector<5xf16>
  return %infinite, %normal : vector<5xi1>, vector<5xi1>
}

func.func @scaled_and_clamped() -> (f32, f4E2M1FN, vector<3xf32>, f32) {
  %scale = arith.constant 8.0 : f8E8M0FNU
  %small = arith.constant 1.5 : f4E2M1FN
  %large = arith.constant -25.0 : f32
  %up = arith.scaling_extf %small, %scale : f4E2M1FN, f8E8M0FNU to f32
  %down = arith.scaling_truncf %large, %scale : f32, f8E8M0FNU to f4E2M1FN
  %x = arith.constant dense<[-5.0, 0.5, 5.0]> : vector<3xf32>
  %low = arith.constant dense<0.0> : vector<3xf32>
  %high = arith.constant dense<1.0> : vector<3xf32>
  %clamped = math.clampf %x to [%low, %high] : vector<3xf32>
  %seven = arith.constant 7.0 : f32
  %by_eight = arith.scaling_extf %small, %seven : f4E2M1FN, f32 to f32
  return %up, %down, %clamped, %by_eight : f32, f4E2M1FN, vector<3xf32>, f32
}

func.func @wide_numbers() -> (i128, i128) {
  %x = arith.constant 18446744073709551617 : i128
  %cell = memref.alloca() : memref<i128>
  memref.store %x, %cell[] : memref<i128>
  %y = memref.load %cell[] : memref<i128>
  %square = arith.muli %x, %y : i128
  %exact = arith.sitofp %x : i128 to f128
  %back = arith.fptosi %exact : f128 to i128
  return %square, %back : i128, i128
}

func.func @harmless_poison() -> (i8, i8) {
  %top = arith.constant 127 : i8
  %beyond = arith.addi %top, %top overflow<nsw> : i8
  %yes = arith.constant true
  %chosen = arith.select %yes, %top, %beyond : i8
  return %chosen, %beyond : i8, i8
}

func.func @affine_poison(%n: index) -> (index, index, index, index, index) {
  %double = affine.apply affine_map<(n) -> (n * 2)>(%n)
  %joined = affine.linearize_index [%n, %n] by (4) : index
  %c:2 = affine.delinearize_index %n into (2, 5) : index, index
  %four = arith.constant 4 : index
  %disjoint = affine.linearize_index disjoint [%four, %four] by (4) : index
  return %double, %joined, %c#0, %c#1, %disjoint : index, index, index, index, index
}

func.func @softmax() -> memref<2x2xf32> {
  %in = arith.constant dense<[[1000.0, 0.0], [1000.0, 200.0]]> : memref<2x2xf32>
  %out = memref.alloc() : memref<2x2xf32>
  linalg.softmax dimension(0) ins(%in : memref<2x2xf32>) outs(%out : memref<2x2xf32>)
  return %out : memref<2x2xf32>
}

func.func @transfer(%from: memref<4xi32>, %to: memref<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %tag = memref.alloca() : memref<1xi32>
  memref.dma_start %from[%c2], %to[%c0], %c2, %tag[%c0] : memref<4xi32>, memref<4xi32>, memref<1xi32>
  memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
  return
}

func.func @external(%m: memref<2xi32>, %n: index) -> i8 {
  %r = call @sensor(%m, %n) : (memref<2xi32>, index) -> i8
  %zero = arith.constant 0 : i32
  affine.store %zero, %m[0] : memref<2xi32>
  return %r : i8
}
