// RUN: backview %s --loop-invariant-code-motion

func.func @nest(%n: index, %a: f32, %m: memref<?xf32>) {
  affine.for %i = 0 to %n {
    scf.for %j = %n to %i step %n {
      %invariant = arith.mulf %a, %a : f32
      %follows = arith.addf %invariant, %a : f32
      %of_outer = arith.addi %i, %n : index
      %of_inner = arith.addi %of_outer, %j : index
      memref.store %follows, %m[%of_inner] : memref<?xf32>
    }
  }
  return
}

func.func @unsafe_to_run_early(%n: index, %k: index, %a: i32, %b: i32, %m: memref<i32>) {
  %two = arith.constant 2 : i32
  scf.for %i = %n to %k step %n {
    %may_trap = arith.divsi %a, %b : i32
    %cannot_trap = arith.divsi %a, %two : i32
    %loaded = memref.load %m[] : memref<i32>
    %fresh = memref.alloc() : memref<i32>
    "some.use"(%may_trap, %cannot_trap, %loaded, %fresh) : (i32, i32, i32, memref<i32>) -> ()
  }
  return
}

func.func @regions(%n: index, %c: i1, %a: index) {
  %one = arith.constant 1 : index
  scf.parallel (%i) = (%n) to (%a) step (%n) {
    %invariant = scf.if %c -> index {
      %x = arith.addi %a, %n : index
      scf.yield %x : index
    } else {
      scf.yield %a : index
    }
    %varies = scf.if %c -> index {
      scf.yield %i : index
    } else {
      scf.yield %a : index
    }
    %ends = scf.for %j = %n to %a step %one iter_args(%x = %a) -> index {
      scf.yield %j : index
    }
    %may_not_end = scf.for %j = %n to %a step %n iter_args(%x = %a) -> index {
      scf.yield %j : index
    }
    "some.use"(%invariant, %varies, %ends, %may_not_end) : (index, index, index, index) -> ()
  }
  return
}

func.func @other_loops(%a: i32) {
  scf.while : () -> () {
    %square = arith.muli %a, %a : i32
    %c = "some.condition"(%square) : (i32) -> i1
    scf.condition(%c)
  } do {
    %twice = arith.addi %a, %a : i32
    "some.use"(%twice) : (i32) -> ()
    scf.yield
  }
  scf.forall (%i) in (4) {
    affine.parallel (%j) = (0) to (4) {
      %zero = arith.subi %a, %a : i32
      "some.use"(%zero) : (i32) -> ()
    }
  }
  return
}
