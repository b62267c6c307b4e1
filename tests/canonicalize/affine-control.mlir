// RUN: backview %s --canonicalize --mlir-print-local-scope

func.func @bounds(%n: index) {
  %four = arith.constant 4 : index
  %end = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%n]
  affine.for %i = max affine_map<()[s0] -> (s0 - 3, 0)>()[%four] to min affine_map<(d0, d1) -> (d0, d1)>(%end, %end) {
    "use"(%i) : (index) -> ()
  }
  affine.for %tile = 0 to 64 step 16 {
    affine.for %i = max affine_map<(d0) -> (d0, -1)>(%tile) to min affine_map<(d0) -> (d0 + 16, 64)>(%tile) {
      "use.whole_tile"(%i) : (index) -> ()
    }
    affine.for %i = 0 to min affine_map<(d0) -> (d0 + 16, 60)>(%tile) {
      "use.partial_tile"(%i) : (index) -> ()
    }
  }
  affine.parallel (%i, %j) = (%four, 0) to (%end, min(%n, %four + 1)) {
    "use"(%i, %j) : (index, index) -> ()
  }
  return
}

func.func @loops_that_do_nothing(%a: f32, %b: f32, %n: index) -> (f32, f32, f32, f32) {
  %never = affine.for %i = 5 to 5 iter_args(%x = %a) -> f32 {
    %y = "use"(%x) : (f32) -> f32
    affine.yield %y : f32
  }
  %same = affine.for %i = 0 to %n iter_args(%x = %a) -> f32 {
    affine.yield %x : f32
  }
  %outer = affine.for %i = 0 to 3 iter_args(%x = %a) -> f32 {
    affine.yield %b : f32
  }
  %swapped:2 = affine.for %i = 0 to 3 step 4 iter_args(%x = %a, %y = %b) -> (f32, f32) {
    affine.yield %y, %x : f32, f32
  }
  return %never, %same, %outer, %swapped#0 : f32, f32, f32, f32
}

func.func @loops_that_count(%a: index, %b: index, %n: index) -> (index, index, index) {
  %maybe = affine.for %i = 0 to %n iter_args(%x = %a) -> index {
    affine.yield %b : index
  }
  %swapped:2 = affine.for %i = 0 to 2 iter_args(%x = %a, %y = %b) -> (index, index) {
    affine.yield %y, %x : index, index
  }
  %last = affine.for %i = 0 to 1 iter_args(%x = %a) -> index {
    affine.yield %i : index
  }
  return %maybe, %swapped#0, %last : index, index, index
}

func.func @conditionals(%n: index, %a: f32, %b: f32) -> (f32, f32, f32) {
  %one = arith.constant 1 : index
  %twice = affine.apply affine_map<()[s0] -> (s0 * 2)>()[%n]
  affine.if affine_set<(d0, d1) : (d0 - d1 - 5 >= 0)>(%twice, %n) {
    "use.then"() : () -> ()
  } else {
  }
  affine.if affine_set<(d0) : (d0 == 0)>(%one) {
    "use.never"() : () -> ()
  }
  %always = affine.if affine_set<(d0) : (d0 - 1 == 0)>(%one) -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  %never = affine.if affine_set<() : (1 == 0)>() -> f32 {
    affine.yield %a : f32
  } else {
    "use.else"() : () -> ()
    affine.yield %b : f32
  }
  %kept = affine.if affine_set<()[s0] : (s0 == 0)>()[%n] -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  return %always, %never, %kept : f32, f32, f32
}
