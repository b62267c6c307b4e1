// RUN: backview %s

func.func @constants() {
  %zero = arith.constant 0 : index
  %again = arith.constant 0 : index
  %negative = arith.constant -7 : index
  %wrapped = arith.constant 200 : i8
  %yes = arith.constant true
  %no = arith.constant 0 : i1
  %wide = arith.constant 36893488147419103232 : i128
  %half = arith.constant {note} 0.5 : f16
  %splat = arith.constant dense<3> : vector<[4]xi32>
  %list = arith.constant dense<[1.5, 2.5]> : tensor<2xf64>
  %signed = arith.constant dense<-1> : tensor<2xsi8>
  return
}

func.func @integers(%a: i32, %b: i32) {
  %0 = arith.addi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  %2 = arith.muli %a, %b : i32
  %3 = arith.divui %a, %b : i32
  %4 = arith.divsi %a, %b : i32
  %5 = arith.ceildivui %a, %b : i32
  %6 = arith.ceildivsi %a, %b : i32
  %7 = arith.floordivsi %a, %b : i32
  %8 = arith.remui %a, %b : i32
  %9 = arith.remsi %a, %b : i32
  %10 = arith.andi %a, %b : i32
  %11 = arith.ori %a, %b : i32
  %12 = arith.xori %a, %b : i32
  %13 = arith.shli %a, %b : i32
  %14 = arith.shrui %a, %b : i32
  %15 = arith.shrsi %a, %b : i32
  %16 = arith.maxsi %a, %b : i32
  %17 = arith.maxui %a, %b : i32
  %18 = arith.minsi %a, %b : i32
  %19 = arith.minui %a, %b : i32
  %s, %carry = arith.addui_extended %a, %b : i32, i1
  %l, %h = arith.mulsi_extended %a, %b : i32
  %ul, %uh = arith.mului_extended %a, %b : i32
  return
}

func.func @integer_flags(%a: index, %v: vector<2x3xi8>, %t: tensor<?xi64>) {
  %0 = arith.addi %a, %a overflow<nsw> : index
  %1 = arith.subi %v, %v overflow<nuw, nsw> : vector<2x3xi8>
  %2 = arith.muli %t, %t overflow<none> : tensor<?xi64>
  %3 = arith.shli %a, %a overflow<nuw> {note = 1} : index
  %4 = arith.divui %a, %a exact : index
  %5 = arith.divsi %a, %a exact : index
  %6 = arith.shrui %a, %a exact : index
  %7 = arith.shrsi %a, %a exact : index
  %s, %carry = arith.addui_extended %v, %v : vector<2x3xi8>, vector<2x3xi1>
  return
}

func.func @floats(%a: f32, %b: f32, %t: tensor<*xbf16>) {
  %0 = arith.addf %a, %b : f32
  %1 = arith.subf %a, %b : f32
  %2 = arith.mulf %a, %b : f32
  %3 = arith.divf %a, %b : f32
  %4 = arith.remf %a, %b : f32
  %5 = arith.maximumf %a, %b : f32
  %6 = arith.minimumf %a, %b : f32
  %7 = arith.maxnumf %a, %b : f32
  %8 = arith.minnumf %a, %b : f32
  %9 = arith.negf %a : f32
  %10 = arith.negf %t fastmath<fast> : tensor<*xbf16>
  %11 = arith.addf %a, %b fastmath<ninf, nnan> : f32
  %12 = arith.mulf %a, %b fastmath<reassoc,nnan,ninf,nsz,arcp,contract,afn> : f32
  return
}

func.func @casts(%i: i16, %f: f32, %n: index, %m: memref<4xi32>, %scale: f8E8M0FNU, %v: vector<4xf16>) {
  %0 = arith.extui %i : i16 to i32
  %1 = arith.extsi %i : i16 to i33
  %2 = arith.trunci %i : i16 to i1
  %3 = arith.trunci %i overflow<nsw> : i16 to i8
  %4 = arith.extf %f : f32 to f64
  %5 = arith.extf %v fastmath<none> : vector<4xf16> to vector<4xf32>
  %6 = arith.truncf %f : f32 to f16
  %7 = arith.truncf %f toward_zero fastmath<contract> : f32 to bf16
  %8 = arith.scaling_extf %v, %scale : vector<4xf16>, f8E8M0FNU to vector<4xf32>
  %9 = arith.scaling_truncf %f, %scale upward fastmath<nnan> : f32, f8E8M0FNU to f4E2M1FN
  %10 = arith.uitofp %i : i16 to f32
  %11 = arith.sitofp %i : i16 to f16
  %12 = arith.fptoui %f : f32 to i8
  %13 = arith.fptosi %v : vector<4xf16> to vector<4xi64>
  %14 = arith.index_cast %n : index to i32
  %15 = arith.index_cast %m : memref<4xi32> to memref<?xindex>
  %16 = arith.index_castui %i : i16 to index
  %17 = arith.bitcast %f : f32 to i32
  %18 = arith.bitcast %m : memref<4xi32> to memref<4xf32>
  return
}

func.func @comparisons(%a: i8, %x: f64, %t: tensor<2xi8, "kept">) {
  %0 = arith.cmpi eq, %a, %a : i8
  %1 = arith.cmpi ne, %a, %a : i8
  %2 = arith.cmpi slt, %a, %a : i8
  %3 = arith.cmpi sle, %a, %a : i8
  %4 = arith.cmpi sgt, %a, %a : i8
  %5 = arith.cmpi sge, %a, %a : i8
  %6 = arith.cmpi ult, %a, %a : i8
  %7 = arith.cmpi ule, %a, %a : i8
  %8 = arith.cmpi ugt, %a, %a : i8
  %9 = arith.cmpi uge, %a, %a : i8
  %10 = arith.cmpf false, %x, %x : f64
  %11 = arith.cmpf oeq, %x, %x : f64
  %12 = arith.cmpf ogt, %x, %x : f64
  %13 = arith.cmpf oge, %x, %x : f64
  %14 = arith.cmpf olt, %x, %x : f64
  %15 = arith.cmpf ole, %x, %x : f64
  %16 = arith.cmpf one, %x, %x : f64
  %17 = arith.cmpf ord, %x, %x : f64
  %18 = arith.cmpf ueq, %x, %x : f64
  %19 = arith.cmpf ugt, %x, %x : f64
  %20 = arith.cmpf uge, %x, %x : f64
  %21 = arith.cmpf ult, %x, %x : f64
  %22 = arith.cmpf ule, %x, %x : f64
  %23 = arith.cmpf une, %x, %x : f64
  %24 = arith.cmpf uno, %x, %x : f64
  %25 = arith.cmpf true, %x, %x : f64
  %26 = arith.cmpi "slt", %t, %t : tensor<2xi8, "kept">
  %27 = arith.cmpf olt, %x, %x fastmath<nnan> : f64
  return
}

func.func @choices(%c: i1, %mask: vector<4xi1>, %v: vector<4xf32>, %m: memref<?xf32>) {
  %0 = arith.select %c, %m, %m : memref<?xf32>
  %1 = arith.select %c, %v, %v : i1, vector<4xf32>
  %2 = arith.select %mask, %v, %v {note} : vector<4xi1>, vector<4xf32>
  return
}
