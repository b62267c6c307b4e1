// RUN: backview %s --canonicalize

func.func @assertions(%c: i1) {
  %true = arith.constant true
  %false = arith.constant false
  cf.assert %true, "goes"
  cf.assert %false, "stays: it fails"
  cf.assert %c, "stays: it may fail"
  return
}

func.func @only_predecessor(%a: i32) -> i32 {
  cf.br ^next(%a : i32)
^next(%x: i32):
  "some.use"(%x) : (i32) -> ()
  return %x : i32
}

// The forwarding block swaps its arguments, and the branches must swap their operands.
func.func @forwarding_block(%c: i1, %flag: i32, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c weights([3, 1]), ^forward(%a, %b : i32, i32), ^work
^work:
  "some.effect"() : () -> ()
  cf.switch %flag : i32, [default: ^more, 1: ^forward(%b, %b : i32, i32), 2: ^done(%a, %a : i32, i32)]
^more:
  "some.effect"() : () -> ()
  cf.br ^forward(%flag, %a : i32, i32)
^forward(%x: i32, %y: i32):
  cf.br ^done(%y, %x : i32, i32)
^done(%p: i32, %q: i32):
  return %p, %q : i32, i32
}

// `%x` is used past its block, so no branch may skip that.
func.func @forwarding_block_defines_a_value(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^forward(%a : i32), ^other
^other:
  "some.effect"() : () -> ()
  cf.br ^forward(%b : i32)
^forward(%x: i32):
  cf.br ^loop
^loop:
  %again = "some.use"(%x) : (i32) -> i1
  cf.cond_br %again, ^loop, ^done
^done:
  return
}

func.func @cycle_of_forwarding_blocks(%c: i1) {
  cf.cond_br %c, ^one, ^two
^one:
  cf.br ^two
^two:
  cf.br ^one
}

func.func @constant_conditions(%a: i32, %b: i32) -> i32 {
  %true = arith.constant true
  %false = arith.constant false
  cf.cond_br %true, ^second, ^done(%a : i32)
^second:
  cf.cond_br %false, ^done(%a : i32), ^done(%b : i32)
^done(%r: i32):
  return %r : i32
}

func.func @same_successor(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  cf.cond_br %c, ^done(%a, %a : i32, i32), ^done(%a, %b : i32, i32)
^done(%x: i32, %y: i32):
  return %x, %y : i32, i32
}

func.func @same_successor_that_others_reach(%c: i1, %d: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %c, ^done(%a : i32), ^second
^second:
  cf.cond_br %d, ^done(%a : i32), ^done(%b : i32)
^done(%x: i32):
  return %x : i32
}

func.func @condition_known_from_predecessor(%c: i1, %a: i32, %b: i32) -> i32 {
  cf.br ^first
^second:
  "some.effect"() : () -> ()
  cf.cond_br %c, ^done(%a : i32), ^done(%b : i32)
^first:
  cf.cond_br %c, ^done(%a : i32), ^second
^done(%x: i32):
  return %x : i32
}

func.func @condition_used_in_successors(%c: i1) {
  cf.cond_br %c, ^yes, ^no
^yes:
  "some.use"(%c) : (i1) -> ()
  cf.br ^either
^no:
  "some.use"(%c) : (i1) -> ()
  cf.br ^either
^either:
  "some.use"(%c) : (i1) -> ()
  return
}

func.func @branch_to_unreachable(%c: i1, %a: i32) -> i32 {
  cf.cond_br %c, ^never, ^done(%a : i32)
^never:
  ub.unreachable
^done(%x: i32):
  return %x : i32
}

func.func @switch_without_cases(%flag: i32, %a: f32) -> f32 {
  cf.switch %flag : i32, [default: ^done(%a : f32)]
^done(%x: f32):
  return %x : f32
}

func.func @cases_like_the_default(%flag: i32, %a: f32, %b: f32) -> f32 {
  cf.switch %flag : i32, [default: ^done(%a : f32), 1: ^done(%a : f32), 2: ^done(%b : f32)]
^done(%x: f32):
  return %x : f32
}

func.func @constant_flags(%a: f32, %b: f32, %c: f32) -> f32 {
  %two = arith.constant 2 : i32
  cf.switch %two : i32, [default: ^done(%a : f32), 1: ^done(%b : f32), 2: ^second]
^second:
  cf.switch %two : i32, [default: ^done(%c : f32), 1: ^done(%b : f32)]
^done(%x: f32):
  return %x : f32
}

func.func @flag_known_from_predecessor(%flag: i32, %a: f32, %b: f32, %c: f32) -> f32 {
  cf.switch %flag : i32, [default: ^not_one, 1: ^one]
^one:
  "some.effect"() : () -> ()
  cf.switch %flag : i32, [default: ^done(%a : f32), 1: ^done(%b : f32)]
^not_one:
  "some.effect"() : () -> ()
  cf.switch %flag : i32, [default: ^done(%a : f32), 1: ^done(%b : f32), 2: ^done(%c : f32)]
^done(%x: f32):
  return %x : f32
}

func.func @another_flag_in_predecessor(%flag: i32, %other: i32, %a: f32, %b: f32) -> f32 {
  cf.switch %other : i32, [default: ^done(%a : f32), 1: ^one]
^one:
  cf.switch %flag : i32, [default: ^done(%a : f32), 1: ^done(%b : f32)]
^done(%x: f32):
  return %x : f32
}
