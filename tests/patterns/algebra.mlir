// RUN: backview %s --patterns=inputs/algebra.pdll --apply-patterns

func.func @double(%x: i32, %wide: i64, %y: i32) -> (i32, i64, i32) {
  %0 = arith.addi %x, %x : i32
  %1 = arith.addi %wide, %wide : i64
  %2 = arith.addi %x, %y : i32
  return %0, %1, %2 : i32, i64, i32
}

func.func @negation(%x: i32, %y: i32) -> (i32, i32) {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %minus = arith.subi %zero, %y : i32
  %other = arith.subi %one, %y : i32
  %0 = arith.addi %x, %minus : i32
  %1 = arith.addi %x, %other : i32
  return %0, %1 : i32, i32
}

func.func @factor(%a: i8, %b: i8, %c: i8) -> (i8, i8) {
  %ab = arith.muli %a, %b : i8
  %ac = arith.muli %a, %c : i8
  %bc = arith.muli %b, %c : i8
  %0 = arith.addi %ab, %ac : i8
  %1 = arith.addi %ab, %bc : i8
  return %0, %1 : i8, i8
}

func.func @logic(%a: i32, %b: i32) -> (i32, i32) {
  %ones = arith.constant -1 : i32
  %not_a = arith.xori %a, %ones : i32
  %not_b = arith.xori %b, %ones : i32
  %0 = arith.andi %not_a, %not_b : i32
  %both = arith.andi %a, %b : i32
  %1 = arith.ori %a, %both : i32
  return %0, %1 : i32, i32
}

func.func @compare(%a: index, %b: index, %v: vector<2xi8>, %w: vector<2xi8>) -> (i1, index, index, vector<2xi1>) {
  %0 = arith.cmpi sgt, %a, %b : index
  %less = arith.cmpi ult, %a, %b : index
  %1 = arith.select %less, %a, %b : index
  %2 = arith.select %less, %b, %a : index
  %3 = arith.cmpi sgt, %v, %w : vector<2xi8>
  return %0, %1, %2, %3 : i1, index, index, vector<2xi1>
}

func.func @floats(%a: f32, %b: f32, %c: f32) -> (f32, f32) {
  %size = math.absf %a : f32
  %product = arith.mulf %size, %b : f32
  %0 = arith.addf %product, %c : f32
  %minus = arith.negf %b : f32
  %1 = arith.subf %a, %minus fastmath<nnan> : f32
  return %0, %1 : f32, f32
}

func.func @load(%m: memref<4x4xf32>, %i: index, %j: index) -> f32 {
  %0 = memref.load %m[%i, %j] {nontemporal = true} : memref<4x4xf32>
  return %0 : f32
}
