// RUN: backview %s --arith-expand="include-bf16 include-f4e2m1"

func.func @quotients(%a: i32, %b: i32, %v: vector<2xindex>) -> (i32, i32, vector<2xindex>) {
  %0 = arith.ceildivui %a, %b : i32
  %1 = arith.ceildivsi %a, %b : i32
  %2 = arith.floordivsi %v, %v : vector<2xindex>
  return %0, %1, %2 : i32, i32, vector<2xindex>
}

func.func @integer_extremes(%a: i8, %b: i8) -> i8 {
  %0 = arith.maxsi %a, %b : i8
  %1 = arith.maxui %0, %b : i8
  %2 = arith.minsi %1, %b : i8
  %3 = arith.minui %2, %b : i8
  return %3 : i8
}

func.func @float_extremes(%a: f32, %b: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %0 = arith.maxnumf %a, %b : f32
  %1 = arith.minnumf %0, %b : f32
  %2 = arith.maximumf %1, %zero : f32
  %3 = arith.minimumf %2, %b fastmath<nsz> : f32
  return %3 : f32
}

func.func @folded_first(%a: i32) -> (i32, i32) {
  %one = arith.constant 1 : i32
  %0 = arith.floordivsi %a, %one : i32
  %kept = arith.divsi %a, %one : i32
  return %0, %kept : i32, i32
}

func.func @scaled(%x: f8E4M3FN, %y: f32, %power: f8E8M0FNU, %scale: f16) -> (f32, f8E4M3FN) {
  %0 = arith.scaling_extf %x, %power fastmath<nnan> : f8E4M3FN, f8E8M0FNU to f32
  %1 = arith.scaling_truncf %y, %scale upward : f32, f16 to f8E4M3FN
  return %0, %1 : f32, f8E4M3FN
}

func.func @small_floats(%x: bf16, %y: vector<2xf32>, %tiny: f4E2M1FN) -> (f32, vector<2xbf16>, f16, f64) {
  %0 = arith.extf %x : bf16 to f32
  %1 = arith.truncf %y : vector<2xf32> to vector<2xbf16>
  %2 = arith.extf %tiny : f4E2M1FN to f16
  %kept = arith.extf %x : bf16 to f64
  return %0, %1, %2, %kept : f32, vector<2xbf16>, f16, f64
}
