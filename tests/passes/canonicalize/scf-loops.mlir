// RUN: backview %s --canonicalize

func.func @trip_counts(%n: index, %m: index, %a: f32, %b: f32) -> (f32, f32, f32, f32, f32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %none = scf.for %i = %n to %n step %m iter_args(%x = %a) -> f32 {
    %y = "never.runs"(%x) : (f32) -> f32
    scf.yield %y : f32
  }
  %once = scf.for %i = %c1 to %c4 step %c4 iter_args(%x = %a) -> f32 {
    %y = "runs.once"(%i, %x) : (index, f32) -> f32
    scf.yield %y : f32
  }
  %empty = scf.for %i = %c1 to %c4 step %c1 iter_args(%x = %a) -> f32 {
    scf.yield %b : f32
  }
  %empty_but_may_not_run = scf.for %i = %c1 to %n step %c1 iter_args(%x = %a) -> f32 {
    scf.yield %b : f32
  }
  %thrice = scf.for %i = %c1 to %c4 step %c1 iter_args(%x = %a) -> f32 {
    %y = "runs.thrice"(%x) : (f32) -> f32
    scf.yield %y : f32
  }
  return %none, %once, %empty, %empty_but_may_not_run, %thrice : f32, f32, f32, f32, f32
}

func.func @bounds_a_constant_apart(%n: i32) {
  %c4 = arith.constant 4 : i32
  %safe = arith.addi %n, %c4 overflow<nsw> : i32
  scf.for %i = %n to %safe step %c4 : i32 {
    "runs.once"(%i) : (i32) -> ()
  }
  %may_wrap = arith.addi %n, %c4 : i32
  scf.for %i = %n to %may_wrap step %c4 : i32 {
    "may.not_run"(%i) : (i32) -> ()
  }
  return
}

func.func @carried_values(%n: index, %m: index, %a: f32) -> (f32, f32, f32) {
  %r:4 = scf.for %i = %n to %m step %n iter_args(%same = %a, %x = %a, %twin = %a, %unused = %a) -> (f32, f32, f32, f32) {
    %y = "some.value"(%same, %x, %twin) : (f32, f32, f32) -> f32
    scf.yield %same, %y, %y, %y : f32, f32, f32, f32
  } {note}
  return %r#0, %r#1, %r#2 : f32, f32, f32
}

func.func @carried_cast(%n: index, %m: index, %t: tensor<4xf32>) -> tensor<?xf32> {
  %cast = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.for %i = %n to %m step %n iter_args(%x = %cast) -> tensor<?xf32> {
    %y = "some.value"(%x) : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %y : tensor<?xf32>
  }
  return %r : tensor<?xf32>
}

func.func @while_knows_its_condition(%a: i32, %limit: i32) -> i1 {
  %r:2 = scf.while (%x = %a) : (i32) -> (i32, i1) {
    %less = arith.cmpi slt, %x, %limit : i32
    scf.condition(%less) %x, %less : i32, i1
  } do {
  ^bb0(%y: i32, %held: i1):
    %same = arith.cmpi slt, %y, %limit : i32
    %opposite = arith.cmpi sge, %y, %limit : i32
    %unrelated = arith.cmpi ult, %y, %limit : i32
    %next = "some.value"(%held, %same, %opposite, %unrelated) : (i1, i1, i1, i1) -> i32
    scf.yield %next : i32
  }
  return %r#1 : i1
}

func.func @while_forwards_in_another_order(%a: i32, %b: f32) -> (f32, i32) {
  %r:2 = scf.while (%x = %a, %y = %b) : (i32, f32) -> (f32, i32) {
    %c = "some.condition"() : () -> i1
    scf.condition(%c) %y, %x : f32, i32
  } do {
  ^bb0(%p: f32, %q: i32):
    %next:2 = "some.values"(%p, %q) : (f32, i32) -> (i32, f32)
    scf.yield %next#0, %next#1 : i32, f32
  }
  return %r#0, %r#1 : f32, i32
}

func.func @while_ends_with_if(%a: i32) -> i32 {
  %r = scf.while (%x = %a) : (i32) -> i32 {
    %c, %extra = "some.condition"(%x) : (i32) -> (i1, f32)
    %v = scf.if %c -> i32 {
      %t = "some.value"(%extra) : (f32) -> i32
      scf.yield %t : i32
    } else {
      scf.yield %x : i32
    }
    scf.condition(%c) %v : i32
  } do {
  ^bb0(%y: i32):
    %next = "some.value"(%y) : (i32) -> i32
    scf.yield %next : i32
  }
  return %r : i32
}

func.func @while_with_idle_values(%a: i32, %b: i32) -> (i32, i32) {
  %r:3 = scf.while (%x = %a, %same = %b) : (i32, i32) -> (i32, i32, i32) {
    %c, %v = "some.condition"(%x, %same) : (i32, i32) -> (i1, i32)
    scf.condition(%c) %v, %same, %x : i32, i32, i32
  } do {
  ^bb0(%y: i32, %still: i32, %unused: i32):
    scf.yield %y, %still : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

func.func @parallel_dimensions(%n: index, %a: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    "some.use"(%i, %j) : (index, index) -> ()
  }
  %none = scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c1) step (%c1, %c1) init (%a) -> f32 {
    %x = "never.runs"() : () -> f32
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      scf.reduce.return %q : f32
    }
  }
  %once = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%a) -> f32 {
    %x = "runs.once"(%i) : (index) -> f32
    scf.reduce(%x : f32) {
    ^bb0(%p: f32, %q: f32):
      %difference = arith.subf %p, %q : f32
      scf.reduce.return %difference : f32
    }
  }
  return %none, %once : f32, f32
}

func.func @nested_parallel_loops(%n: index, %m: index) {
  scf.parallel (%i) = (%n) to (%m) step (%n) {
    scf.parallel (%j) = (%m) to (%n) step (%m) {
      "some.use"(%i, %j) : (index, index) -> ()
    }
  }
  scf.parallel (%i) = (%n) to (%m) step (%n) {
    scf.parallel (%j) = (%n) to (%i) step (%n) {
      "a.triangle"(%i, %j) : (index, index) -> ()
    }
  }
  return
}

func.func @forall_dimensions(%n: index) {
  %c2 = arith.constant 2 : index
  scf.forall (%i, %j, %k) = (0, %c2, 0) to (%n, 3, %c2) step (%c2, 1, 1) {
    "some.use"(%i, %j, %k) : (index, index, index) -> ()
  }
  scf.forall (%i, %j) in (%n, 0) {
    "never.runs"() : () -> ()
  }
  scf.forall (%i, %j) in (1, 4) {
    "stays.mapped"(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}

func.func @forall_outputs(%t: tensor<4xf32>, %u: tensor<4xf32>, %piece: tensor<1xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %r:3 = scf.forall (%i) in (4) shared_outs(%written = %t, %untouched = %u, %unused = %u) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
    "some.use"(%untouched) : (tensor<4xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %written[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
      tensor.parallel_insert_slice %piece into %unused[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  %once = scf.forall (%i) = (2) to (3) step (1) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %out[1] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r#0, %r#1, %once : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

func.func @forall_of_a_cast(%t: tensor<4xf32>, %u: tensor<?xf32>, %piece: tensor<1xf32>, %dim: index) -> (tensor<?xf32>, index) {
  %cast = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r:2 = scf.forall (%i) in (4) shared_outs(%out = %cast, %other = %u) -> (tensor<?xf32>, tensor<?xf32>) {
    "some.use"(%out) : (tensor<?xf32>) -> ()
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %out[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
      tensor.parallel_insert_slice %piece into %other[%i] [1] [1] : tensor<1xf32> into tensor<?xf32>
    }
  }
  %size = tensor.dim %r#1, %dim : tensor<?xf32>
  return %r#0, %size : tensor<?xf32>, index
}

// These casts add knowledge, which the loops would lose by carrying their sources.
func.func @casts_that_stay(%n: index, %m: index, %t: tensor<?xf32>, %piece: tensor<1xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %cast = tensor.cast %t : tensor<?xf32> to tensor<4xf32>
  %r = scf.for %i = %n to %m step %n iter_args(%x = %cast) -> tensor<4xf32> {
    %y = "some.value"(%x) : (tensor<4xf32>) -> tensor<4xf32>
    scf.yield %y : tensor<4xf32>
  }
  %s = scf.forall (%i) in (4) shared_outs(%out = %cast) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %piece into %out[%i] [1] [1] : tensor<1xf32> into tensor<4xf32>
    }
  }
  return %r, %s : tensor<4xf32>, tensor<4xf32>
}

func.func @while_ends_with_if_that_has_an_else() {
  scf.while : () -> () {
    %c = "some.condition"() : () -> i1
    scf.if %c {
      "going.on"() : () -> ()
    } else {
      "leaving.now"() : () -> ()
    }
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}
