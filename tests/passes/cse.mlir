// RUN: backview %s --cse

func.func @same_op(%a: i32, %b: i32) -> (i32, i32, i32, i32, i32, i32) {
  %sum = arith.addi %a, %b : i32
  %commuted = arith.addi %b, %a : i32
  %other_flags = arith.addi %a, %b overflow<nsw> : i32
  %difference = arith.subi %sum, %b : i32
  %same_difference = arith.subi %commuted, %b : i32
  %reversed = arith.subi %b, %sum : i32
  return %sum, %commuted, %other_flags, %difference, %same_difference, %reversed : i32, i32, i32, i32, i32, i32
}

// One run removes only the op that was dead when it began.
func.func @dead_chain(%a: i32) {
  %x = arith.muli %a, %a : i32
  %y = arith.muli %x, %x : i32
  return
}

func.func @loads(%m: memref<f32>, %other: memref<f32>, %c: i1) -> (f32, f32, f32, f32) {
  %first = memref.load %m[] : memref<f32>
  %buffer = memref.alloc() : memref<f32>
  %again = memref.load %m[] : memref<f32>
  scf.if %c {
    %in_another_block = memref.load %m[] : memref<f32>
    memref.store %in_another_block, %other[] : memref<f32>
  }
  %after_a_store = memref.load %m[] : memref<f32>
  "may.write"(%buffer) : (memref<f32>) -> ()
  %after_an_unknown_op = memref.load %m[] : memref<f32>
  return %first, %again, %after_a_store, %after_an_unknown_op : f32, f32, f32, f32
}

func.func @allocations() -> (memref<f32>, memref<f32>) {
  %one = memref.alloc() : memref<f32>
  %another = memref.alloc() : memref<f32>
  return %one, %another : memref<f32>, memref<f32>
}

func.func @dominance(%c: i1, %a: i32) -> (i32, i32) {
  %square = arith.muli %a, %a : i32
  cf.cond_br %c, ^left, ^right
^left:
  %dominated = arith.muli %a, %a : i32
  %x = arith.addi %a, %a : i32
  return %dominated, %x : i32, i32
^right:
  %not_dominated = arith.addi %a, %a : i32
  return %square, %not_dominated : i32, i32
}

func.func @regions(%c: i1, %a: i32) -> (i32, i32, i32) {
  %x = scf.if %c -> i32 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  } else {
    scf.yield %a : i32
  }
  %same = scf.if %c -> i32 {
    %t = arith.muli %a, %a : i32
    scf.yield %t : i32
  } else {
    scf.yield %a : i32
  }
  %other = scf.if %c -> i32 {
    %t = arith.addi %a, %a : i32
    scf.yield %t : i32
  } else {
    scf.yield %a : i32
  }
  return %x, %same, %other : i32, i32, i32
}

func.func @may_be_isolated() -> i32 {
  %one = arith.constant 1 : i32
  "some.region"() ({
    %own = arith.constant 1 : i32
    "some.use"(%own) : (i32) -> ()
  }) : () -> ()
  return %one : i32
}
