// RUN: backview %s --canonicalize
// RUN: backview %s --canonicalize="top-down=false region-simplify=disabled max-iterations=1"

// A loop outlives its first effect if it has another, and not its last.
func.func @effects_go(%n: index, %m: memref<f32>, %v: f32) {
  %false = arith.constant false
  affine.for %i = 0 to %n {
    scf.if %false {
      memref.store %v, %m[] : memref<f32>
    }
    "t.stays"() : () -> ()
  }
  affine.for %i = 0 to %n {
    scf.if %false {
      memref.store %v, %m[] : memref<f32>
    }
  }
  return
}

// The condition has more uses than any branch has ops.
func.func @one_condition(%c: i1) {
  "t.before"(%c, %c, %c, %c, %c, %c) : (i1, i1, i1, i1, i1, i1) -> ()
  scf.if %c {
    "t.none"() : () -> ()
  }
  "t.between"() : () -> ()
  scf.if %c {
    "t.holder"() ({
      "t.once"(%c) : (i1) -> ()
    }) : () -> ()
  }
  "t.between"() : () -> ()
  scf.if %c {
    "t.then"(%c) : (i1) -> ()
  } else {
    "t.else"(%c) : (i1) -> ()
  }
  return
}

// Each table has its own `@g`.
memref.global constant @g : memref<2xi8> = dense<[1, 2]>
func.func @outer() -> i8 {
  %g = memref.get_global @g : memref<2xi8>
  %v = affine.load %g[1] : memref<2xi8>
  return %v : i8
}
module {
  memref.global constant @g : memref<2xi8> = dense<[3, 4]>
  func.func @inner() -> i8 {
    %g = memref.get_global @g : memref<2xi8>
    %v = affine.load %g[1] : memref<2xi8>
    return %v : i8
  }
}
