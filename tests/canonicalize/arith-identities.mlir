// RUN: backview %s --canonicalize

func.func @neutral_integers(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %least = arith.constant -128 : i8
  %greatest = arith.constant 127 : i8
  %0 = arith.addi %zero, %x : i8
  %1 = arith.subi %0, %zero : i8
  %2 = arith.ori %1, %zero : i8
  %3 = arith.xori %2, %zero : i8
  %4 = arith.shli %3, %zero : i8
  %5 = arith.shrui %4, %zero : i8
  %6 = arith.shrsi %5, %zero : i8
  %7 = arith.muli %6, %one : i8
  %8 = arith.divui %7, %one : i8
  %9 = arith.divsi %8, %one : i8
  %10 = arith.ceildivui %9, %one : i8
  %11 = arith.ceildivsi %10, %one : i8
  %12 = arith.floordivsi %11, %one : i8
  %13 = arith.andi %12, %ones : i8
  %14 = arith.maxsi %13, %least : i8
  %15 = arith.minsi %14, %greatest : i8
  %16 = arith.maxui %15, %zero : i8
  %17 = arith.minui %16, %ones : i8
  return %17 : i8
}

func.func @neutral_floats(%x: vector<2xf32>) -> vector<2xf32> {
  %zero = arith.constant dense<0.0> : vector<2xf32>
  %minus_zero = arith.constant dense<-0.0> : vector<2xf32>
  %one = arith.constant dense<1.0> : vector<2xf32>
  %infinity = arith.constant dense<0x7F800000> : vector<2xf32>
  %minus_infinity = arith.constant dense<0xFF800000> : vector<2xf32>
  %nan = arith.constant dense<0x7FC00000> : vector<2xf32>
  %0 = arith.addf %x, %minus_zero : vector<2xf32>
  %1 = arith.subf %0, %zero : vector<2xf32>
  %2 = arith.mulf %1, %one : vector<2xf32>
  %3 = arith.divf %2, %one : vector<2xf32>
  %4 = arith.maximumf %3, %minus_infinity : vector<2xf32>
  %5 = arith.minimumf %4, %infinity : vector<2xf32>
  %6 = arith.maxnumf %5, %nan : vector<2xf32>
  %7 = arith.minnumf %6, %nan : vector<2xf32>
  %8 = arith.negf %7 : vector<2xf32>
  %9 = arith.negf %8 : vector<2xf32>
  return %9 : vector<2xf32>
}

func.func @not_neutral(%x: f32, %wide: f128) -> (f32, f32, f32, f128) {
  %zero = arith.constant 0.0 : f32
  %minus_zero = arith.constant -0.0 : f32
  %nearly_one = arith.constant 0x3FFF0000000000000000000000000001 : f128
  %0 = arith.addf %x, %zero : f32
  %1 = arith.subf %x, %minus_zero : f32
  %2 = arith.mulf %x, %zero fastmath<nnan> : f32
  %3 = arith.mulf %wide, %nearly_one : f128
  return %0, %1, %2, %3 : f32, f32, f32, f128
}

func.func @deciding_operands(%x: i8, %float: f32) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %ones = arith.constant -1 : i8
  %least = arith.constant -128 : i8
  %greatest = arith.constant 127 : i8
  %float_zero = arith.constant 0.0 : f32
  %0 = arith.muli %x, %zero : i8
  %1 = arith.andi %x, %zero : i8
  %2 = arith.minui %x, %zero : i8
  %3 = arith.remui %x, %one : i8
  %4 = arith.remsi %x, %one : i8
  %5 = arith.mulf %float, %float_zero fastmath<nnan,nsz> : f32
  "use.zeros"(%0, %1, %2, %3, %4, %5) : (i8, i8, i8, i8, i8, f32) -> ()
  %6 = arith.ori %x, %ones : i8
  %7 = arith.maxui %x, %ones : i8
  %8 = arith.maxsi %x, %greatest : i8
  %9 = arith.minsi %x, %least : i8
  "use.extremes"(%6, %7, %8, %9) : (i8, i8, i8, i8) -> ()
  return
}

func.func @equal_operands(%x: i8, %float: f32, %unsized: tensor<?xi8>) -> (i8, i8, i8, f32, tensor<?xi8>) {
  %0 = arith.subi %x, %x : i8
  %1 = arith.xori %x, %x : i8
  %2 = arith.maxsi %x, %x : i8
  %3 = arith.andi %2, %2 : i8
  %4 = arith.minimumf %float, %float : f32
  %5 = arith.subi %unsized, %unsized : tensor<?xi8>
  return %0, %1, %3, %4, %5 : i8, i8, i8, f32, tensor<?xi8>
}

func.func @inverses(%a: i8, %b: i8) {
  %difference = arith.subi %a, %b : i8
  %sum = arith.addi %a, %b : i8
  %signed = arith.muli %a, %b overflow<nsw> : i8
  %unsigned = arith.muli %b, %a overflow<nuw> : i8
  %mixed = arith.xori %b, %a : i8
  %0 = arith.addi %b, %difference : i8
  %1 = arith.subi %sum, %b : i8
  %2 = arith.divsi %signed, %b : i8
  %3 = arith.divui %unsigned, %b : i8
  %4 = arith.xori %mixed, %b : i8
  "use.a"(%0, %1, %2, %3, %4) : (i8, i8, i8, i8, i8) -> ()
  %5 = arith.addi %difference, %a : i8
  %6 = arith.divui %signed, %b : i8
  "use.kept"(%5, %6) : (i8, i8) -> ()
  return
}

func.func @masks(%a: i8, %b: i8) -> (i8, i8, i8, i8) {
  %ones = arith.constant -1 : i8
  %not = arith.xori %a, %ones : i8
  %both = arith.andi %a, %b : i8
  %0 = arith.andi %a, %not : i8
  %1 = arith.ori %not, %a : i8
  %2 = arith.andi %b, %both : i8
  %3 = arith.andi %not, %b : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

func.func @halves(%x: i8, %y: i8) {
  %zero = arith.constant 0 : i8
  %one = arith.constant 1 : i8
  %0:2 = arith.addui_extended %x, %zero : i8, i1
  %1:2 = arith.mului_extended %x, %one : i8
  %2:2 = arith.mulsi_extended %x, %zero : i8
  %3:2 = arith.mulsi_extended %x, %one : i8
  "use.known"(%0#0, %0#1, %1#0, %1#1, %2#0, %2#1, %3#0, %3#1) : (i8, i1, i8, i8, i8, i8, i8, i8) -> ()
  %4:2 = arith.addui_extended %x, %y : i8, i1
  %5:2 = arith.mulsi_extended %x, %y : i8
  %6:2 = arith.mului_extended %x, %y : i8
  "use.low"(%4#0, %5#0, %6#0) : (i8, i8, i8) -> ()
  %7:2 = arith.addui_extended %y, %x : i8, i1
  %8:2 = arith.mulsi_extended %y, %x : i8
  %9:2 = arith.mului_extended %y, %x : i8
  "use.high"(%7#1, %8#1, %9#1) : (i1, i8, i8) -> ()
  return
}

func.func @two_constants(%x: i32) {
  %five = arith.constant 5 : i32
  %forty = arith.constant 40 : i32
  %plus = arith.addi %x, %five overflow<nsw> : i32
  %minus = arith.subi %x, %five overflow<nsw, nuw> : i32
  %from = arith.subi %five, %x overflow<nsw, nuw> : i32
  %times = arith.muli %x, %five overflow<nsw> : i32
  %0 = arith.addi %plus, %forty overflow<nsw, nuw> : i32
  %1 = arith.addi %minus, %forty overflow<nuw> : i32
  %2 = arith.addi %from, %forty : i32
  %3 = arith.subi %plus, %forty overflow<nsw> : i32
  %4 = arith.subi %minus, %forty overflow<nsw> : i32
  %5 = arith.subi %from, %forty overflow<nsw, nuw> : i32
  %6 = arith.subi %forty, %plus : i32
  %7 = arith.subi %forty, %minus : i32
  %8 = arith.subi %forty, %from : i32
  %9 = arith.muli %times, %forty overflow<nsw> : i32
  "use"(%0, %1, %2, %3, %4, %5, %6, %7, %8, %9) : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> ()
  return
}

func.func @one_constant(%x: i32, %y: i32) -> (i32, i32, i32) {
  %five = arith.constant 5 : i32
  %sum = arith.addi %x, %y : i32
  %product = arith.muli %x, %y : i32
  %0 = arith.addi %sum, %five : i32
  %1 = arith.subi %sum, %five : i32
  %2 = arith.muli %product, %five : i32
  return %0, %1, %2 : i32, i32, i32
}

func.func @signs(%x: i32, %y: i32, %p: f32, %q: f32) {
  %minus_one = arith.constant -1 : i32
  %minus_two = arith.constant -2 : i32
  %negative = arith.muli %y, %minus_one : i32
  %scaled = arith.muli %y, %minus_two : i32
  %difference = arith.subi %x, %y : i32
  %minus_p = arith.negf %p : f32
  %minus_q = arith.negf %q : f32
  %0 = arith.addi %negative, %x : i32
  %1 = arith.subi %difference, %x : i32
  %2 = arith.mulf %minus_p, %minus_q fastmath<contract> : f32
  %3 = arith.divf %minus_p, %minus_q : f32
  "use.simpler"(%0, %1, %2, %3) : (i32, i32, f32, f32) -> ()
  %4 = arith.addi %scaled, %x : i32
  %5 = arith.subi %difference, %y : i32
  %6 = arith.mulf %minus_p, %q : f32
  %7 = arith.divf %p, %minus_q : f32
  "use.kept"(%4, %5, %6, %7) : (i32, i32, f32, f32) -> ()
  return
}
