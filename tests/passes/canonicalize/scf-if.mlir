// RUN: backview %s --canonicalize

func.func @constant_conditions() -> i32 {
  %true = arith.constant true
  %false = arith.constant false
  scf.if %false {
    "never.runs"() : () -> ()
  }
  %r = scf.if %true -> i32 {
    %x = "some.value"() : () -> i32
    scf.yield %x : i32
  } else {
    %y = "never.runs"() : () -> i32
    scf.yield %y : i32
  }
  return %r : i32
}

func.func @negated_condition(%c: i1, %d: i1) {
  %true = arith.constant true
  %not_c = arith.xori %c, %true : i1
  scf.if %not_c {
    "if.not"() : () -> ()
  } else {
    "if.so"() : () -> ()
  }
  %not_d = arith.xori %d, %true : i1
  scf.if %not_d {
    "nothing.to_swap_with"() : () -> ()
  }
  return
}

func.func @neighbours(%c: i1, %a: i32) -> (i32, i32) {
  %x = scf.if %c -> i32 {
    %t = "first.then"() : () -> i32
    scf.yield %t : i32
  } else {
    %e = "first.else"() : () -> i32
    scf.yield %e : i32
  }
  %y = scf.if %c -> i32 {
    %t = "second.then"(%x) : (i32) -> i32
    scf.yield %t : i32
  } else {
    %e = "second.else"(%x) : (i32) -> i32
    scf.yield %e : i32
  }
  return %x, %y : i32, i32
}

func.func @opposite_neighbours(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "if.so"() : () -> ()
  }
  scf.if %not {
    "if.not"() : () -> ()
  }
  return
}

func.func @unrelated_or_apart(%c: i1, %d: i1) {
  scf.if %c {
    "some.effect"() : () -> ()
  }
  scf.if %d {
    "some.effect"() : () -> ()
  }
  "in.between"() : () -> ()
  scf.if %d {
    "some.effect"() : () -> ()
  }
  return
}

func.func @nested(%c: i1, %d: i1, %a: i32, %b: i32) -> (i32, i32) {
  %r:2 = scf.if %c -> (i32, i32) {
    %inner = scf.if %d -> i32 {
      %x = "some.value"() : () -> i32
      scf.yield %x : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %inner, %a : i32, i32
  } else {
    scf.yield %a, %b : i32, i32
  }
  return %r#0, %r#1 : i32, i32
}

func.func @nested_with_two_fallbacks(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %inner = scf.if %d -> i32 {
      %x = "some.value"() : () -> i32
      scf.yield %x : i32
    } else {
      scf.yield %a : i32
    }
    scf.yield %inner : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}

func.func @condition_used_inside(%c: i1) {
  scf.if %c {
    "some.use"(%c) : (i1) -> ()
  } else {
    "some.use"(%c) : (i1) -> ()
  }
  "some.use"(%c) : (i1) -> ()
  return
}

func.func @values_from_outside(%c: i1, %a: i32, %b: i32) -> (i32, i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %x = "some.value"() : () -> i32
    scf.yield %a, %x, %b : i32, i32, i32
  } else {
    scf.yield %b, %b, %b : i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

// The comparisons fold to constants inside the branches, so no `arith.select` takes the results first.
func.func @yields_its_condition(%c: i1, %a: i32) -> (i1, i1, i1) {
  %r:3 = scf.if %c -> (i1, i1, i1) {
    %yes = arith.cmpi eq, %a, %a : i32
    %no = arith.cmpi ne, %a, %a : i32
    %unknown = "some.condition"() : () -> i1
    scf.yield %yes, %no, %unknown : i1, i1, i1
  } else {
    %yes = arith.cmpi eq, %a, %a : i32
    %no = arith.cmpi ne, %a, %a : i32
    scf.yield %no, %yes, %no : i1, i1, i1
  }
  return %r#0, %r#1, %r#2 : i1, i1, i1
}

func.func @empty_else(%c: i1) {
  scf.if %c {
    "some.effect"() : () -> ()
  } else {
  } {note}
  return
}

func.func @unused_and_repeated_results(%c: i1) -> (i32, i32) {
  %r:3 = scf.if %c -> (i32, i32, i32) {
    %x:2 = "some.values"() : () -> (i32, i32)
    scf.yield %x#0, %x#1, %x#0 : i32, i32, i32
  } else {
    %y:2 = "some.values"() : () -> (i32, i32)
    scf.yield %y#0, %y#1, %y#0 : i32, i32, i32
  }
  return %r#0, %r#2 : i32, i32
}

func.func @switches(%n: index, %a: i32) -> (i32, i32, i32) {
  %two = arith.constant 2 : index
  %chosen = scf.index_switch %two -> i32
  case 2 {
    %x = "case.two"() : () -> i32
    scf.yield %x : i32
  }
  default {
    scf.yield %a : i32
  }
  %fallback = scf.index_switch %two -> i32
  case 3 {
    scf.yield %a : i32
  }
  default {
    %x = "case.default"() : () -> i32
    scf.yield %x : i32
  }
  %same = scf.index_switch %n -> i32
  case 3 {
    "some.effect"() : () -> ()
    scf.yield %a : i32
  }
  default {
    scf.yield %a : i32
  }
  return %chosen, %fallback, %same : i32, i32, i32
}

func.func @regions(%c: i1, %n: index, %m: index) -> (i32, i32) {
  %one = scf.execute_region -> i32 {
    %x = "some.value"() : () -> i32
    scf.yield %x : i32
  }
  %kept = scf.execute_region -> i32 no_inline {
    %x = "some.value"() : () -> i32
    scf.yield %x : i32
  }
  %many = scf.execute_region -> i32 {
    cf.cond_br %c, ^left, ^right
  ^left:
    "some.effect"() : () -> ()
    scf.yield %one : i32
  ^right:
    scf.yield %kept : i32
  }
  scf.for %i = %n to %m step %n {
    scf.execute_region {
      cf.cond_br %c, ^left, ^right
    ^left:
      "no.room_for_blocks"() : () -> ()
      scf.yield
    ^right:
      scf.yield
    }
  }
  return %one, %many : i32, i32
}
