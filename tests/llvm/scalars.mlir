// RUN: backview %s --convert-arith-to-llvm --convert-math-to-llvm=approximate-log1p --convert-ub-to-llvm --convert-cf-to-llvm

func.func @scalars_and_branches(%i: index, %w: i32, %f: f32, %v: vector<2x2xf32>, %c: i1, %m: memref<f32>, %d: f64, %vi: vector<2xi32>, %z: vector<f32>, %l: i64, %v1: vector<2xf32>) {
  %k = arith.constant {foo} 3 : index
  %k2 = arith.constant dense<3> : vector<2x2xindex>
  %k3 = arith.constant dense<3.0> : vector<f32>
  %k4 = arith.constant 1.0 : f8E4M3FN
  %k5 = arith.constant dense<3> : tensor<2xi32>
  %0 = arith.addi %i, %i overflow<nsw> {foo} : index
  %1 = arith.addf %v, %v fastmath<nnan,reassoc> : vector<2x2xf32>
  %2 = arith.index_cast %i : index to i32
  %3 = arith.index_castui %w : i32 to index
  %x3 = arith.index_cast %i : index to i64
  %4:2 = arith.addui_extended %w, %w : i32, i1
  %5:2 = arith.mulsi_extended %vi, %vi : vector<2xi32>
  %x5:2 = arith.mului_extended %i, %i : index
  %6 = arith.select %c, %m, %m : memref<f32>
  %7 = arith.cmpf olt, %f, %f fastmath<fast> {foo} : f32
  %8 = arith.truncf %d downward : f64 to f32
  %x8 = arith.truncf %d fastmath<fast> : f64 to f32
  %y8 = arith.extf %f fastmath<fast> : f32 to f64
  %9 = arith.ceildivsi %w, %w : i32
  %10 = arith.floordivsi %w, %w : i32
  %11 = arith.ceildivui %w, %w : i32
  %12 = arith.divsi %w, %w exact : i32
  %13 = arith.maxnumf %f, %x8 : f32
  %14 = arith.select %c, %v, %1 : vector<2x2xf32>
  %15 = arith.trunci %l overflow<nuw> : i64 to i32
  %16 = arith.bitcast %m : memref<f32> to memref<i32>
  %17 = arith.addf %z, %z : vector<f32>
  %18 = math.expm1 %v1 fastmath<fast> : vector<2xf32>
  %19 = math.log1p %f : f32
  %20 = math.rsqrt %v : vector<2x2xf32>
  %21 = math.absi %w : i32
  %22 = math.ctlz %w : i32
  %23 = math.isnan %f : f32
  %24 = math.isfinite %f : f32
  %25 = math.isinf %f : f32
  %26:2 = math.sincos %f : f32
  %27 = math.fpowi %f, %w : f32, i32
  %28 = math.erf %f : f32
  %29 = math.tanh %f : f32
  %30 = math.atan2 %f, %f : f32
  %31 = math.asinh %f : f32
  %32 = math.acos %f : f32
  %33 = math.cbrt %f : f32
  %34 = math.clampf %f to [%f, %f] : f32
  %35 = math.ipowi %w, %w : i32
  %p = ub.poison : index
  cf.assert %c, "oh"
  cf.assert %c, "no"
  cf.cond_br %c weights([1, 2]), ^a(%i : index), ^b {foo}
^a(%j: index):
  cf.switch %w : i32, [default: ^b, 4: ^a(%j : index), -1: ^b]
^b:
  cf.switch %w : i32, [default: ^c]
^c:
  ub.unreachable
}
