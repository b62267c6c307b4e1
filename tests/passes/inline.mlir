// RUN: backview %s --split-input-file --inline
// RUN: backview %s --split-input-file --inline="default-pipeline="

// A private function goes with its last call, and a public one stays.
func.func private @square(%x: i32) -> i32 {
  %r = arith.muli %x, %x : i32
  return %r : i32
}

func.func @fourth_power(%x: i32) -> i32 {
  %a = call @square(%x) : (i32) -> i32
  %b = call @square(%a) : (i32) -> i32
  return %b : i32
}

func.func private @unused() {
  return
}

func.func private @declared(i32) -> i32

func.func @main(%x: i32) -> i32 {
  %a = call @fourth_power(%x) : (i32) -> i32
  %b = call @declared(%a) : (i32) -> i32
  return %b : i32
}

// -----

// Several blocks fit into a function, but not into a loop.
func.func private @pick(%c: i1, %m: memref<i32>, %a: i32) -> i32 {
  cf.cond_br %c, ^load, ^keep
^load:
  %x = memref.load %m[] : memref<i32>
  return %x : i32
^keep:
  return %a : i32
}

func.func @blocks(%c: i1, %m: memref<i32>, %a: i32, %n: index, %k: index) -> i32 {
  %x = call @pick(%c, %m, %a) : (i1, memref<i32>, i32) -> i32
  scf.for %i = %n to %k step %n {
    %y = func.call @pick(%c, %m, %x) : (i1, memref<i32>, i32) -> i32
    memref.store %y, %m[] : memref<i32>
  }
  return %x : i32
}

// -----

func.func private @itself(%x: i32) -> i32 {
  %r = call @itself(%x) : (i32) -> i32
  return %r : i32
}

func.func private @ping(%x: i32) -> i32 {
  %r = call @pong(%x) : (i32) -> i32
  return %r : i32
}

func.func private @pong(%x: i32) -> i32 {
  %r = call @ping(%x) : (i32) -> i32
  return %r : i32
}

func.func @recursion(%x: i32) -> i32 {
  %a = call @itself(%x) : (i32) -> i32
  %b = call @ping(%a) : (i32) -> i32
  return %b : i32
}

// -----

func.func @one(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  %r = call @two(%y) : (i32) -> i32
  return %r : i32
}

func.func @two(%x: i32) -> i32 {
  %r = call @three(%x) : (i32) -> i32
  return %r : i32
}

func.func @three(%x: i32) -> i32 {
  %r = call @one(%x) : (i32) -> i32
  return %r : i32
}

// -----

func.func private @marked() attributes {no_inline} {
  return
}

func.func private @plain() {
  return
}

func.func private @holds_an_unknown_op() {
  "some.effect"() : () -> ()
  return
}

func.func @refusals() {
  call @marked() : () -> ()
  call @plain() {no_inline} : () -> ()
  call @holds_an_unknown_op() : () -> ()
  "some.regions"() ({
    func.call @plain() : () -> ()
    "some.end"() : () -> ()
  }, {
  }) : () -> ()
  return
}

// -----

// Inlining reveals the callee of an indirect call, and the next round inlines that.
func.func private @negate(%x: f32) -> f32 {
  %r = arith.negf %x : f32
  return %r : f32
}

func.func private @apply(%f: (f32) -> f32, %x: f32) -> f32 {
  %r = call_indirect %f(%x) : (f32) -> f32
  return %r : f32
}

func.func @indirect(%x: f32) -> f32 {
  %f = constant @negate : (f32) -> f32
  %r = call @apply(%f, %x) : ((f32) -> f32, f32) -> f32
  return %r : f32
}

// -----

func.func private @affine_store(%m: memref<8xf32>, %i: index, %x: f32) {
  affine.store %x, %m[%i] : memref<8xf32>
  return
}

func.func private @plain_store(%m: memref<8xf32>, %i: index, %x: f32) {
  memref.store %x, %m[%i] : memref<8xf32>
  return
}

func.func @affine_rules(%m: memref<8xf32>, %x: f32, %n: index, %k: index) {
  affine.for %i = 0 to 8 {
    func.call @affine_store(%m, %i, %x) : (memref<8xf32>, index, f32) -> ()
    func.call @plain_store(%m, %i, %x) : (memref<8xf32>, index, f32) -> ()
  }
  scf.for %i = %n to %k step %n {
    func.call @affine_store(%m, %i, %x) : (memref<8xf32>, index, f32) -> ()
    func.call @plain_store(%m, %i, %x) : (memref<8xf32>, index, f32) -> ()
  }
  return
}
