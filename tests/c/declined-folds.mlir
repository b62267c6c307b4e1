// RUN: backview %s --form-expressions --mlir-to-cpp
// RUN: backview %s --form-expressions --print-steps
// DIFFERS: MLIR takes `emitc.call` to have no side effects, and folds expressions that are marked `noinline`.

emitc.func private @next() -> i32

emitc.func @past_a_write(%p: !emitc.ptr<i32>, %a: i32) -> i32 {
  %called = call @next() : () -> i32
  %place = dereference %p : !emitc.ptr<i32>
  assign %a : i32 to %place : <i32>
  %r = unary_minus %called : (i32) -> i32
  return %r : i32
}

emitc.func @two_calls() -> i32 {
  %first = call @next() : () -> i32
  %second = call @next() : () -> i32
  %r = sub %first, %second : (i32, i32) -> i32
  return %r : i32
}

emitc.func @might_be_skipped(%c: i1, %a: i32) -> i32 {
  %called = call @next() : () -> i32
  %r = conditional %c, %called, %a : i32
  return %r : i32
}

emitc.func @into_a_loop(%n: i32) {
  %bound = call @next() : () -> i32
  for %i = %n to %bound step %n : i32 {
    verbatim "work();"
  }
  return
}

emitc.func @kept_apart(%a: i32) -> i32 {
  %kept = expression %a noinline : (i32) -> i32 {
    %0 = unary_minus %a : (i32) -> i32
    yield %0 : i32
  }
  %r = bitwise_not %kept : (i32) -> i32
  return %r : i32
}
