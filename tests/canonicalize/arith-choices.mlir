// RUN: backview %s --canonicalize

func.func @comparisons(%x: i32, %bit: i1, %float: f32) {
  %zero = arith.constant 0 : i32
  %true = arith.constant true
  %false = arith.constant false
  %nan = arith.constant 0x7FC00000 : f32
  %wide = arith.extui %bit : i1 to i32
  %0 = arith.cmpi sle, %x, %x : i32
  %1 = arith.cmpi ugt, %x, %x : i32
  %2 = arith.cmpf ult, %float, %nan : f32
  %3 = arith.cmpf oeq, %nan, %float : f32
  "use.known"(%0, %1, %2, %3) : (i1, i1, i1, i1) -> ()
  %4 = arith.cmpi ne, %wide, %zero : i32
  %5 = arith.cmpi ne, %bit, %false : i1
  %6 = arith.cmpi eq, %bit, %true : i1
  "use.bit"(%4, %5, %6) : (i1, i1, i1) -> ()
  %7 = arith.cmpi slt, %zero, %x : i32
  %8 = arith.cmpi eq, %wide, %zero : i32
  "use.kept"(%7, %8) : (i1, i1) -> ()
  return
}

func.func @negations(%x: i32, %y: i32, %float: f32) -> (i1, i1) {
  %true = arith.constant true
  %less = arith.cmpi ult, %x, %y : i32
  %ordered = arith.cmpf ord, %float, %float : f32
  %0 = arith.xori %less, %true : i1
  %kept = arith.xori %ordered, %true : i1
  return %0, %kept : i1, i1
}

func.func @converted_integers(%x: i8, %y: i32) {
  %signed = arith.sitofp %x : i8 to f32
  %unsigned = arith.uitofp %x : i8 to f32
  %rounded = arith.sitofp %y : i32 to f32
  %three = arith.constant 3.0 : f32
  %above = arith.constant 3.5 : f32
  %below = arith.constant -3.5 : f32
  %just_beyond = arith.constant 127.5 : f32
  %coarse = arith.constant 16777216.0 : f32
  %infinity = arith.constant 0x7F800000 : f32
  %0 = arith.cmpf oeq, %signed, %three : f32
  %1 = arith.cmpf olt, %signed, %above : f32
  %2 = arith.cmpf uge, %unsigned, %above : f32
  %3 = arith.cmpf ole, %signed, %below : f32
  %4 = arith.cmpf ogt, %signed, %below : f32
  %5 = arith.cmpf olt, %rounded, %three : f32
  "use.integers"(%0, %1, %2, %3, %4, %5) : (i1, i1, i1, i1, i1, i1) -> ()
  %6 = arith.cmpf one, %signed, %above : f32
  %7 = arith.cmpf olt, %signed, %just_beyond : f32
  %8 = arith.cmpf olt, %unsigned, %below : f32
  %9 = arith.cmpf oge, %rounded, %infinity : f32
  %10 = arith.cmpf uno, %signed, %three : f32
  "use.known"(%6, %7, %8, %9, %10) : (i1, i1, i1, i1, i1) -> ()
  %11 = arith.cmpf oeq, %rounded, %coarse : f32
  %12 = arith.cmpf oeq, %signed, %unsigned : f32
  "use.kept"(%11, %12) : (i1, i1) -> ()
  return
}

func.func @choices_already_made(%c: i1, %x: i32, %y: i32) -> (i32, i32, i32, i32, i32, i32) {
  %false = arith.constant false
  %poison = ub.poison : i32
  %same = arith.cmpi eq, %x, %y : i32
  %other = arith.cmpi ne, %y, %x : i32
  %less = arith.cmpi slt, %x, %y : i32
  %0 = arith.select %c, %x, %x : i32
  %1 = arith.select %false, %x, %y : i32
  %2 = arith.select %c, %poison, %y : i32
  %3 = arith.select %same, %x, %y : i32
  %4 = arith.select %other, %x, %y : i32
  %kept = arith.select %less, %x, %y : i32
  return %0, %1, %2, %3, %4, %kept : i32, i32, i32, i32, i32, i32
}

func.func @nested_choices(%c: i1, %d: i1, %x: f32, %y: f32, %z: f32) -> (f32, f32, f32, f32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %inner = arith.select %c, %x, %y : f32
  %0 = arith.select %c, %inner, %z : f32
  %1 = arith.select %c, %z, %inner : f32
  %2 = arith.select %not, %x, %z : f32
  %kept = arith.select %d, %inner, %z : f32
  return %0, %1, %2, %kept : f32, f32, f32, f32
}

func.func @choices_of_bits(%c: i1) -> (i1, i1, i32, i32, i32, index) {
  %true = arith.constant true
  %false = arith.constant false
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %first = arith.constant 0 : index
  %second = arith.constant 1 : index
  %0 = arith.select %c, %true, %false : i1
  %1 = arith.select %c, %false, %true : i1
  %2 = arith.select %c, %one, %zero : i32
  %3 = arith.select %c, %zero, %one : i32
  %4 = arith.select %c, %two, %zero : i32
  %5 = arith.select %c, %second, %first : index
  return %0, %1, %2, %3, %4, %5 : i1, i1, i32, i32, i32, index
}
