// RUN: backview %s --patterns=inputs/faulty.pdll --apply-patterns --split-input-file --verify-diagnostics
// DIFFERS: MLIR crashes on most of these, or goes on for ever.

func.func @f(%x: i64) -> i32 {
  %0 = "t.narrow"(%x) : (i64) -> i32
  // expected-error @below {{the pattern `WrongType` makes invalid IR: `func.return` gives `i64`}}
  return %0 : i32
}

// -----

func.func @f() -> i32 {
  // expected-error @below {{the pattern `StillUsed` makes invalid IR: it erases `t.used`, but `func.return` still uses}}
  %0 = "t.used"() : () -> i32
  return %0 : i32
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{`TooFew` makes invalid IR: it replaces the 2 results of `t.pair` by 1 value}}
  %0:2 = "t.pair"(%x) : (i32) -> (i32, i32)
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{its result types cannot be inferred}}
  %0 = "t.cast"(%x) : (i32) -> i64
  return
}

// -----

func.func @f() {
  // expected-error @below {{`UsesItself` makes invalid IR}}
  %0 = "t.cycle"() : () -> i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{`AfterErasing` makes invalid IR: it uses `%0`, which it has erased}}
  %0 = "t.gone"() : () -> i32
  return
}

// -----

// expected-error @below {{`NoTerminator` makes invalid IR}}
func.func @f() {
  return {gone}
}

// -----

func.func @f(%a: f32, %b: f32) -> f32 {
  // expected-error @below {{rewriting does not come to rest: "Commute" applies again and again}}
  %0 = arith.addf %a, %b : f32
  return %0 : f32
}

// -----

func.func @f() {
  // expected-error @below {{rewriting does not come to rest: "Accumulate" applies again and again}}
  "t.spring"() : () -> ()
  return
}
