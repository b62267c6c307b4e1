// RUN: status 3 backview %s --split-input-file --prove

// Proved: products distribute, which no SAT solver shows at this width.
// ===== before =====
func.func @distribute(%x: i64, %y: i64, %z: i64) -> i64 {
  %s = arith.addi %y, %z : i64
  %r = arith.muli %x, %s : i64
  return %r : i64
}
// ===== after =====
func.func @distribute(%x: i64, %y: i64, %z: i64) -> i64 {
  %a = arith.muli %y, %x : i64
  %b = arith.muli %x, %z : i64
  %r = arith.addi %b, %a : i64
  return %r : i64
}

// -----

// Different: one input in 2^64 shows it.
// ===== before =====
func.func @needle(%x: i64) -> i1 {
  %r = arith.constant false
  return %r : i1
}
// ===== after =====
func.func @needle(%x: i64) -> i1 {
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %r = arith.cmpi eq, %m, %t : i64
  return %r : i1
}

// -----

// Proved: the loop ends within 10 rounds for every input.
// ===== before =====
func.func @count_bits(%x: i10) -> i10 {
  %zero = arith.constant 0 : i10
  %one = arith.constant 1 : i10
  cf.br ^test(%x, %zero : i10, i10)
^test(%rest: i10, %count: i10):
  %done = arith.cmpi eq, %rest, %zero : i10
  cf.cond_br %done, ^end, ^shift
^shift:
  %bit = arith.andi %rest, %one : i10
  %more = arith.addi %count, %bit : i10
  %next = arith.shrui %rest, %one : i10
  cf.br ^test(%next, %more : i10, i10)
^end:
  return %count : i10
}
// ===== after =====
func.func @count_bits(%x: i10) -> i10 {
  %r = math.ctpop %x : i10
  return %r : i10
}

// -----

// In part: the input decides how long the loop is.
// ===== before =====
func.func @any_length(%n: index, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> i8 {
    %t = arith.addi %s, %x : i8
    scf.yield %t : i8
  }
  return %r : i8
}
// ===== after =====
func.func @any_length(%n: index, %x: i8) -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %x) -> i8 {
    %t = arith.addi %x, %s : i8
    scf.yield %t : i8
  }
  return %r : i8
}

// -----

// In part: the size is dynamic.
// ===== before =====
func.func @any_size(%a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %a[%i] : memref<?xf32>
  }
  return
}
// ===== after =====
func.func @any_size(%a: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %a, %c0 : memref<?xf32>
  affine.for %i = 0 to %n {
    %x = affine.load %a[%i] : memref<?xf32>
    %two = arith.constant 2.0 : f32
    %y = arith.mulf %x, %two : f32
    affine.store %y, %a[%i] : memref<?xf32>
  }
  return
}

// -----

// Proved: 2^20 paths are merged, and one buffer for both arguments is covered.
// ===== before =====
func.func @relu(%a: memref<20xi32>, %o: memref<20xi32>) {
  affine.for %i = 0 to 20 {
    %x = affine.load %a[%i] : memref<20xi32>
    %zero = arith.constant 0 : i32
    %p = arith.cmpi sgt, %x, %zero : i32
    scf.if %p {
      affine.store %x, %o[%i] : memref<20xi32>
    } else {
      affine.store %zero, %o[%i] : memref<20xi32>
    }
  }
  return
}
// ===== after =====
func.func @relu(%a: memref<20xi32>, %o: memref<20xi32>) {
  affine.for %i = 0 to 20 {
    %x = affine.load %a[%i] : memref<20xi32>
    %zero = arith.constant 0 : i32
    %r = arith.maxsi %x, %zero : i32
    affine.store %r, %o[%i] : memref<20xi32>
  }
  return
}

// -----

// Different: it takes both a rare value and one buffer for both arguments.
// ===== before =====
func.func @rare_alias(%a: memref<1xi64>, %b: memref<1xi64>, %x: i64) -> i64 {
  affine.store %x, %a[0] : memref<1xi64>
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  scf.if %rare {
    affine.store %k, %b[0] : memref<1xi64>
  }
  %r = affine.load %a[0] : memref<1xi64>
  return %r : i64
}
// ===== after =====
func.func @rare_alias(%a: memref<1xi64>, %b: memref<1xi64>, %x: i64) -> i64 {
  affine.store %x, %a[0] : memref<1xi64>
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  scf.if %rare {
    affine.store %k, %b[0] : memref<1xi64>
  }
  return %x : i64
}

// -----

// Different: a leak on a rare input.
// ===== before =====
func.func @rare_leak(%x: i64) {
  %b = memref.alloc() : memref<1xi64>
  memref.dealloc %b : memref<1xi64>
  return
}
// ===== after =====
func.func @rare_leak(%x: i64) {
  %b = memref.alloc() : memref<1xi64>
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  scf.if %rare {
  } else {
    memref.dealloc %b : memref<1xi64>
  }
  return
}

// -----

// Different: a race on a rare input.
// ===== before =====
func.func @rare_race(%a: memref<2xi64>, %x: i64) {
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  %i0 = arith.constant 0 : index
  affine.for %i = 0 to 2 {
    %at = arith.select %rare, %i0, %i : index
    memref.store %x, %a[%at] : memref<2xi64>
  }
  return
}
// ===== after =====
func.func @rare_race(%a: memref<2xi64>, %x: i64) {
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  %i0 = arith.constant 0 : index
  affine.parallel (%i) = (0) to (2) {
    %at = arith.select %rare, %i0, %i : index
    memref.store %x, %a[%at] : memref<2xi64>
  }
  return
}

// -----

// Different: a rare input makes an assertion fail.
// ===== before =====
func.func @rare_abort(%x: i64) {
  return
}
// ===== after =====
func.func @rare_abort(%x: i64) {
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  %true = arith.constant true
  %usual = arith.xori %rare, %true : i1
  cf.assert %usual, "rare"
  return
}

// -----

// Proved: this needs the bits of the floats.
// ===== before =====
func.func @size_of_product(%x: f16, %y: f16) -> f16 {
  %a = arith.negf %x : f16
  %r = arith.mulf %a, %y : f16
  %s = math.absf %r : f16
  return %s : f16
}
// ===== after =====
func.func @size_of_product(%x: f16, %y: f16) -> f16 {
  %r = arith.mulf %x, %y : f16
  %s = math.absf %r : f16
  return %s : f16
}

// -----

// Proved: a library function gives the same for the same operand.
// ===== before =====
func.func @same_operand(%c: i1, %x: f32, %y: f32) -> f32 {
  %a = math.exp %x : f32
  %b = math.exp %y : f32
  %r = arith.select %c, %a, %b : f32
  return %r : f32
}
// ===== after =====
func.func @same_operand(%c: i1, %x: f32, %y: f32) -> f32 {
  %s = arith.select %c, %x, %y : f32
  %r = math.exp %s : f32
  return %r : f32
}

// -----

// Proved: the second program gives up a freedom.
// ===== before =====
func.func @flag_dropped(%x: f32, %y: f32) -> f32 {
  %r = arith.addf %x, %y fastmath<reassoc> : f32
  return %r : f32
}
// ===== after =====
func.func @flag_dropped(%x: f32, %y: f32) -> f32 {
  %r = arith.addf %x, %y : f32
  return %r : f32
}

// -----

// Not proved: the second program takes a freedom that no run shows.
// ===== before =====
func.func @flag_added(%x: f32, %y: f32) -> f32 {
  %r = arith.addf %x, %y : f32
  return %r : f32
}
// ===== after =====
func.func @flag_added(%x: f32, %y: f32) -> f32 {
  %r = arith.addf %x, %y fastmath<reassoc> : f32
  return %r : f32
}

// -----

// Proved: whichever NaN the second program gives, the first may too.
// ===== before =====
func.func @nan_bits(%x: f32, %y: f32) -> i32 {
  %s = arith.addf %x, %y : f32
  %r = arith.bitcast %s : f32 to i32
  return %r : i32
}
// ===== after =====
func.func @nan_bits(%x: f32, %y: f32) -> i32 {
  %s = arith.addf %y, %x : f32
  %r = arith.bitcast %s : f32 to i32
  return %r : i32
}

// -----

// Not proved: a computed NaN may have any bits, but a constant has its own.
// ===== before =====
func.func @nan_computed() -> i32 {
  %n = arith.constant 0x7FC00000 : f32
  %z = arith.constant 0.0 : f32
  %r = arith.bitcast %n : f32 to i32
  return %r : i32
}
// ===== after =====
func.func @nan_computed() -> i32 {
  %n = arith.constant 0x7FC00000 : f32
  %z = arith.constant 0.0 : f32
  %s = arith.addf %n, %z : f32
  %r = arith.bitcast %s : f32 to i32
  return %r : i32
}

// -----

// Not proved: an earlier call may have written the global.
// ===== before =====
memref.global "private" @g : memref<i32> = dense<0>
func.func @stale_global() -> i32 {
  %g = memref.get_global @g : memref<i32>
  %r = memref.load %g[] : memref<i32>
  return %r : i32
}
// ===== after =====
memref.global "private" @g : memref<i32> = dense<0>
func.func @stale_global() -> i32 {
  %r = arith.constant 0 : i32
  return %r : i32
}

// -----

// Not proved: an external function may keep a buffer, and write it in a later call.
// ===== before =====
func.func private @keep(memref<i32>)
func.func private @poke()
func.func @kept_buffer(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  call @keep(%t) : (memref<i32>) -> ()
  memref.store %x, %t[] : memref<i32>
  call @poke() : () -> ()
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}
// ===== after =====
func.func private @keep(memref<i32>)
func.func private @poke()
func.func @kept_buffer(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  call @keep(%t) : (memref<i32>) -> ()
  memref.store %x, %t[] : memref<i32>
  call @poke() : () -> ()
  return %x : i32
}

// -----

// Proved: the same calls see the same.
// ===== before =====
func.func private @keep(memref<i32>)
func.func private @poke()
func.func @same_calls(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  call @keep(%t) : (memref<i32>) -> ()
  memref.store %x, %t[] : memref<i32>
  call @poke() : () -> ()
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}
// ===== after =====
func.func private @keep(memref<i32>)
func.func private @poke()
func.func @same_calls(%x: i32) -> i32 {
  %t = memref.alloca() : memref<i32>
  call @keep(%t) : (memref<i32>) -> ()
  memref.store %x, %t[] : memref<i32>
  call @poke() : () -> ()
  %a = memref.load %t[] : memref<i32>
  %r = memref.load %t[] : memref<i32>
  return %r : i32
}

// -----

// Not proved: an op without semantics lies on a path that no test takes.
// ===== before =====
func.func @rare_unknown(%x: i64) {
  return
}
// ===== after =====
func.func @rare_unknown(%x: i64) {
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  scf.if %rare {
    "other.op"() : () -> ()
  }
  return
}

// -----

// Proved: a condition chooses the buffer.
// ===== before =====
func.func @chosen_buffer(%c: i1, %x: i32, %y: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  %m = arith.select %c, %a, %b : memref<i32>
  %r = memref.load %m[] : memref<i32>
  return %r : i32
}
// ===== after =====
func.func @chosen_buffer(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = arith.select %c, %x, %y : i32
  return %r : i32
}

// -----

// Proved: vectors are taken element by element.
// ===== before =====
func.func @vectors(%x: vector<2xi32>) -> vector<2xi32> {
  %k = arith.constant dense<[2, 8]> : vector<2xi32>
  %r = arith.muli %x, %k : vector<2xi32>
  return %r : vector<2xi32>
}
// ===== after =====
func.func @vectors(%x: vector<2xi32>) -> vector<2xi32> {
  %k = arith.constant dense<[1, 3]> : vector<2xi32>
  %r = arith.shli %x, %k : vector<2xi32>
  return %r : vector<2xi32>
}

// -----

// Proved, with a proviso: regrouping moves an overflow.
// ===== before =====
func.func @regrouped(%i: index, %j: index, %k: index) -> index {
  %r = affine.apply affine_map<(d0, d1, d2) -> (d0 + d1 + d2)>(%i, %j, %k)
  return %r : index
}
// ===== after =====
func.func @regrouped(%i: index, %j: index, %k: index) -> index {
  %r = affine.apply affine_map<(d0, d1, d2) -> (d0 + d1 + d2)>(%k, %j, %i)
  return %r : index
}

// -----

// Proved: a remainder is what the quotient leaves.
// ===== before =====
func.func @remainder(%x: i64, %y: i64) -> i1 {
  %r = arith.remui %x, %y : i64
  %z = arith.constant 0 : i64
  %e = arith.cmpi eq, %r, %z : i64
  return %e : i1
}
// ===== after =====
func.func @remainder(%x: i64, %y: i64) -> i1 {
  %q = arith.divui %x, %y : i64
  %p = arith.muli %q, %y : i64
  %e = arith.cmpi eq, %x, %p : i64
  return %e : i1
}

// -----

// Different: on a rare input, buffers that are only read are promised to be apart.
// ===== before =====
func.func @rare_promise(%a: memref<1xi64>, %b: memref<1xi64>, %x: i64) {
  return
}
// ===== after =====
func.func @rare_promise(%a: memref<1xi64>, %b: memref<1xi64>, %x: i64) {
  %k = arith.constant 29 : i64
  %t = arith.constant 7046029254386353131 : i64
  %h = arith.shrui %x, %k : i64
  %m = arith.xori %x, %h : i64
  %rare = arith.cmpi eq, %m, %t : i64
  scf.if %rare {
    %p:2 = memref.distinct_objects %a, %b : memref<1xi64>, memref<1xi64>
  }
  return
}
