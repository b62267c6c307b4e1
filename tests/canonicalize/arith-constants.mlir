// RUN: backview %s --canonicalize

func.func @integers() {
  %a = arith.constant -7 : i8
  %b = arith.constant 2 : i8
  %0 = arith.addi %a, %b : i8
  %1 = arith.subi %a, %b : i8
  %2 = arith.muli %a, %b : i8
  %3 = arith.divui %a, %b : i8
  %4 = arith.divsi %a, %b : i8
  %5 = arith.ceildivui %a, %b : i8
  %6 = arith.ceildivsi %a, %b : i8
  %7 = arith.floordivsi %a, %b : i8
  %8 = arith.remui %a, %b : i8
  %9 = arith.remsi %a, %b : i8
  "use.arithmetic"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) : (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) -> ()
  %10 = arith.andi %a, %b : i8
  %11 = arith.ori %a, %b : i8
  %12 = arith.xori %a, %b : i8
  %13 = arith.shli %a, %b : i8
  %14 = arith.shrui %a, %b : i8
  %15 = arith.shrsi %a, %b : i8
  "use.bits"(%10, %11, %12, %13, %14, %15) : (i8, i8, i8, i8, i8, i8) -> ()
  %16 = arith.maxsi %a, %b : i8
  %17 = arith.maxui %a, %b : i8
  %18 = arith.minsi %a, %b : i8
  %19 = arith.minui %a, %b : i8
  %20 = arith.cmpi ult, %a, %b : i8
  "use.order"(%16, %17, %18, %19, %20) : (i8, i8, i8, i8, i1) -> ()
  %sum, %carry = arith.addui_extended %a, %a : i8, i1
  %signed:2 = arith.mulsi_extended %a, %b : i8
  %unsigned:2 = arith.mului_extended %a, %b : i8
  "use.halves"(%sum, %carry, %signed#0, %signed#1, %unsigned#1) : (i8, i1, i8, i8, i8) -> ()
  return
}

func.func @wide_integers() -> i128 {
  %a = arith.constant 18446744073709551617 : i128
  %0 = arith.muli %a, %a : i128
  return %0 : i128
}

func.func @floats() {
  %a = arith.constant 7.5 : f32
  %b = arith.constant -2.0 : f32
  %0 = arith.addf %a, %b : f32
  %1 = arith.subf %a, %b : f32
  %2 = arith.mulf %a, %b : f32
  %3 = arith.divf %a, %b : f32
  %4 = arith.remf %a, %b : f32
  %5 = arith.negf %a : f32
  %6 = arith.maximumf %a, %b : f32
  %7 = arith.minnumf %a, %b : f32
  %8 = arith.cmpf olt, %a, %b : f32
  "use"(%0, %1, %2, %3, %4, %5, %6, %7, %8) : (f32, f32, f32, f32, f32, f32, f32, f32, i1) -> ()
  return
}

func.func @conversions() {
  %int = arith.constant -3 : i8
  %float = arith.constant 2.5 : f32
  %0 = arith.extui %int : i8 to i32
  %1 = arith.extsi %int : i8 to i32
  %2 = arith.trunci %int : i8 to i2
  %3 = arith.uitofp %int : i8 to f32
  %4 = arith.sitofp %int : i8 to f32
  %5 = arith.index_cast %int : i8 to index
  %6 = arith.index_castui %int : i8 to index
  "use.from_int"(%0, %1, %2, %3, %4, %5, %6) : (i32, i32, i2, f32, f32, index, index) -> ()
  %7 = arith.fptosi %float : f32 to i8
  %8 = arith.fptoui %float : f32 to i16
  %9 = arith.extf %float : f32 to f64
  %10 = arith.truncf %float : f32 to f16
  %11 = arith.bitcast %float : f32 to i32
  "use.from_float"(%7, %8, %9, %10, %11) : (i8, i16, f64, f16, i32) -> ()
  return
}

func.func @elements() -> (vector<3xi32>, vector<3xi32>, tensor<1000000x1000000xf32>) {
  %each = arith.constant dense<[1, 2, 3]> : vector<3xi32>
  %all = arith.constant dense<2> : vector<3xi32>
  %0 = arith.muli %each, %all : vector<3xi32>
  %mask = arith.cmpi sgt, %each, %all : vector<3xi32>
  %1 = arith.select %mask, %each, %all : vector<3xi1>, vector<3xi32>
  %huge = arith.constant dense<1.5> : tensor<1000000x1000000xf32>
  %2 = arith.addf %huge, %huge : tensor<1000000x1000000xf32>
  return %0, %1, %2 : vector<3xi32>, vector<3xi32>, tensor<1000000x1000000xf32>
}

func.func @poison(%x: i32) -> (i32, f32, f32, i32, i32) {
  %poison = ub.poison : i32
  %zero = arith.constant 0 : i32
  %0 = arith.addi %poison, %x : i32
  %1 = arith.sitofp %poison : i32 to f32
  %2 = arith.bitcast %poison : i32 to f32
  %3 = arith.muli %poison, %zero : i32
  %4 = arith.shli %poison, %x : i32
  return %0, %1, %2, %3, %4 : i32, f32, f32, i32, i32
}

func.func @remainder_of_the_least() -> i8 {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %0 = arith.remsi %least, %minus_one : i8
  return %0 : i8
}

func.func @left_as_they_are() {
  %least = arith.constant -128 : i8
  %minus_one = arith.constant -1 : i8
  %zero = arith.constant 0 : i8
  %eight = arith.constant 8 : i8
  %tenth = arith.constant 0.1 : f32
  %large = arith.constant 300.0 : f32
  %floats = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %0 = arith.divui %eight, %zero : i8
  %1 = arith.divsi %least, %minus_one : i8
  %2 = arith.ceildivsi %least, %eight : i8
  %3 = arith.shli %eight, %eight : i8
  %4 = arith.truncf %tenth : f32 to f16
  %5 = arith.fptosi %large : f32 to i8
  %6 = arith.cmpf olt, %floats, %floats : vector<2xf32>
  "use"(%0, %1, %2, %3, %4, %5, %6) : (i8, i8, i8, i8, f16, i8, vector<2xi1>) -> ()
  return
}

func.func @math() {
  %x = arith.constant 0.5 : f32
  %y = arith.constant -2.5 : f64
  %half = arith.constant -2.5 : f16
  %k = arith.constant 12 : i16
  %three = arith.constant 3 : i16
  %poison = ub.poison : f32
  %0 = math.exp %x : f32
  %1 = math.log1p %x : f32
  %2 = math.sqrt %x : f32
  %3 = math.powf %x, %x : f32
  %4 = math.tanh %x : f32
  %5 = math.sin %poison : f32
  %6 = math.round %y : f64
  %7 = math.floor %half : f16
  %8 = math.cttz %k : i16
  %9 = math.ipowi %k, %three : i16
  %10 = math.isnan %x : f32
  "use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10) : (f32, f32, f32, f32, f32, f32, f64, f16, i16, i16, i1) -> ()
  return
}

func.func @math_left_as_it_is() -> (f32, f32, f16, f32, vector<2xi1>) {
  %negative = arith.constant -2.0 : f32
  %half = arith.constant 2.0 : f16
  %floats = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
  %0 = math.log %negative : f32
  %1 = math.log1p %negative : f32
  %2 = math.exp %half : f16
  %3 = math.cbrt %negative : f32
  %4 = math.isinf %floats : vector<2xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f16, f32, vector<2xi1>
}
