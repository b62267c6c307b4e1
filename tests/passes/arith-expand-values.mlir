// RUN: backview %s --arith-expand --run=extremes --arg="dense<[0.0, -0.0, 0.0, 1.0]> : vector<4xf32>" --arg="dense<[-0.0, 0.0, 0.0, 1.0]> : vector<4xf32>"
// RUN: backview %s --arith-expand=include-f4e2m1 --run=four_bits --arg="dense<[0.25, 0.3, 0.75, 1.25, -1.75, 2.5, 5.0, 100.0]> : vector<8xf32>"
// RUN: backview %s --arith-expand=include-f8e8m0 --run=powers_of_two --arg="dense<[1.0e-40, 8.0e-39, 9.0e-39, 1.4, 1.5, 3.0e38, -1.0, 0.0]> : vector<8xf64>"
// RUN: backview %s --run=scale_that_overflows --arg="1.0 : f16" --arg="65504.0 : f16"
// DIFFERS: MLIR's expansions choose the wrong zero, round ties away from even, cut exponents and lose 2^-127.

func.func @extremes(%a: vector<4xf32>, %b: vector<4xf32>) -> (vector<4xf32>, vector<4xf32>) {
  %0 = arith.maximumf %a, %b : vector<4xf32>
  %1 = arith.minimumf %a, %b : vector<4xf32>
  return %0, %1 : vector<4xf32>, vector<4xf32>
}

func.func @four_bits(%x: vector<8xf32>) -> vector<8xf32> {
  %0 = arith.truncf %x : vector<8xf32> to vector<8xf4E2M1FN>
  %1 = arith.extf %0 : vector<8xf4E2M1FN> to vector<8xf32>
  return %1 : vector<8xf32>
}

func.func @powers_of_two(%x: vector<8xf64>) -> vector<8xf32> {
  %0 = arith.truncf %x : vector<8xf64> to vector<8xf8E8M0FNU>
  %1 = arith.extf %0 : vector<8xf8E8M0FNU> to vector<8xf32>
  return %1 : vector<8xf32>
}

// The nearest power of two is an infinity in `f16`, which the flag rules out, expanded or not.
func.func @scale_that_overflows(%x: f16, %scale: f16) -> f6E3M2FN {
  %0 = arith.scaling_truncf %x, %scale fastmath<ninf> : f16, f16 to f6E3M2FN
  return %0 : f6E3M2FN
}
