// RUN: backview %s --canonicalize
// DIFFERS: MLIR changes what each of these computes, or makes it invalid.

// The distance between the bounds does not fit `i8`, and MLIR removes the loop. It runs 200 times.
func.func @wide_range() {
  %lower = arith.constant -100 : i8
  %upper = arith.constant 100 : i8
  %one = arith.constant 1 : i8
  scf.for %i = %lower to %upper step %one : i8 {
    "runs.often"(%i) : (i8) -> ()
  }
  return
}

// MLIR reads the step as negative, and removes the loop. It runs once.
func.func @large_unsigned_step() {
  %zero = arith.constant 0 : i8
  %upper = arith.constant 100 : i8
  %step = arith.constant 200 : i8
  scf.for unsigned %i = %zero to %upper step %step : i8 {
    "runs.once"(%i) : (i8) -> ()
  }
  return
}

// Both arguments of the `do` region are `%t`. MLIR passes `%x` for the second.
func.func @result_forwarded_twice(%a: i32) -> i32 {
  %r:2 = scf.while (%x = %a) : (i32) -> (i32, i32) {
    %c = "some.condition"(%x) : (i32) -> i1
    %v = scf.if %c -> i32 {
      %t = "some.value"() : () -> i32
      scf.yield %t : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%c) %v, %v : i32, i32
  } do {
  ^bb0(%y: i32, %z: i32):
    %next = "some.value"(%y, %z) : (i32, i32) -> i32
    scf.yield %next : i32
  }
  return %r#0 : i32
}

// The first case for 1 counts. MLIR drops it for being like the default, and so uncovers the second.
func.func @case_given_twice(%flag: i32, %a: f32, %b: f32) -> f32 {
  cf.switch %flag : i32, [default: ^done(%a : f32), 1: ^done(%a : f32), 1: ^done(%b : f32)]
^done(%x: f32):
  return %x : f32
}

// The insertions are in another order than the outputs. MLIR exchanges the results.
func.func @insertions_out_of_order(%t: tensor<4xf32>, %u: tensor<4xf32>, %piece: tensor<1xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %r:2 = scf.forall (%i) in (1) shared_outs(%first = %t, %second = %u) -> (tensor<4xf32>, tensor<4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %second[2] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %piece into %first[1] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r#0, %r#1 : tensor<4xf32>, tensor<4xf32>
}

// What an unknown branch passes is not known, so its target keeps its arguments. MLIR drops `%x`.
func.func @unknown_branch(%a: i32) {
  "some.branch"(%a)[^next] : (i32) -> ()
^next(%x: i32):
  return
}
