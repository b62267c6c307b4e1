// RUN: backview %s --patterns=inputs/language.pdll --apply-patterns

func.func @erase(%x: i32) {
  "t.useless"(%x) : (i32) -> ()
  "t.some"() {unwanted} : () -> ()
  "t.some"() {unwanted = 1} : () -> ()
  "t.bare"() : () -> ()
  "t.bare"(%x) : (i32) -> ()
  %0 = "t.open"() : () -> i32
  "t.close"(%0) : (i32) -> ()
  "t.log"(%x) : (i32) -> ()
  return
}

func.func @benefits(%i: i32, %f: f32) -> (i32, f32, i32) {
  %0 = "t.choice"(%i) : (i32) -> i32
  %1 = "t.choice"(%f) : (f32) -> f32
  %2 = "t.wrap"(%i) : (i32) -> i32
  %3 = "t.wrap"(%2) : (i32) -> i32
  %4 = "t.wrap"(%3) : (i32) -> i32
  return %0, %1, %4 : i32, f32, i32
}

func.func @ranges(%i: i32, %f: f32, %n: index) {
  %0:2 = "t.old"(%i, %f, %n) : (i32, f32, index) -> (i8, i16)
  %1 = "t.rotate"(%i, %f, %n) : (i32, f32, index) -> i1
  %2 = "t.rotate"() : () -> i1
  %3:2 = "t.same"(%i, %f) : (i32, f32) -> (i32, f32)
  %4:2 = "t.other"(%i, %f) : (i32, f32) -> (f32, i32)
  %5:2 = "t.swap"(%i, %f) : (i32, f32) -> (f32, i32)
  %6:2 = "t.many"(%n) : (index) -> (i32, i32)
  %7 = "t.sum"(%6#0, %6#1) : (i32, i32) -> i32
  %8 = "t.sum"(%6#1, %6#0) : (i32, i32) -> i32
  %9 = memref.alloc(%n) : memref<?xf32>
  "t.keep"(%0#1, %1, %2, %3#1, %4#0, %5#0, %7, %8, %9) : (i16, i1, i1, f32, f32, f32, i32, i32, memref<?xf32>) -> ()
  return
}

func.func @attributes(%x: f32) {
  %0 = "t.scale"(%x) {by = 2.0 : f32} : (f32) -> f32
  %1 = "t.scale"(%x) {by = 2.0 : f64} : (f32) -> f32
  %2 = "t.pad"(%x) {left = 1, right = 1} : (f32) -> f32
  %3 = "t.pad"(%x) {left = 1, right = 2} : (f32) -> f32
  %4 = "t.widen"(%x) : (f32) -> f32
  "t.keep"(%0, %1, %2, %3, %4) : (f32, f32, f32, f32, f32) -> ()
  return
}

func.func @functions(%x: i32, %y: i32) {
  %0:2 = "t.split"() : () -> (i8, i8)
  %1 = "t.join"(%0#0, %0#1) : (i8, i8) -> i16
  %2 = "t.join"(%0#1, %0#0) : (i8, i8) -> i16
  %3 = "t.tuple"(%x, %y) : (i32, i32) -> i32
  %4 = "t.inner"(%x) : (i32) -> i32
  %5 = "t.outer"(%4) : (i32) -> i32
  "t.keep"(%1, %2, %3, %5) : (i16, i16, i32, i32) -> ()
  return
}

func.func @users(%cell: !t.cell, %other: !t.cell, %x: i32) -> (i32, i32) {
  "t.set"(%cell, %x) : (!t.cell, i32) -> ()
  %0 = "t.get"(%cell) : (!t.cell) -> i32
  %1 = "t.get"(%other) : (!t.cell) -> i32
  return %0, %1 : i32, i32
}

func.func @terminator(%c: i1, %x: i32, %y: i32) -> i32 {
  %0 = scf.if %c -> i32 {
    %copy = "t.copy"(%x) : (i32) -> i32
    scf.yield %copy : i32
  } else {
    scf.yield %y : i32
  }
  return %0 : i32
}
