// RUN: backview %s --form-expressions
// RUN: backview %s --form-expressions --mlir-to-cpp

emitc.func @tree(%a: i32, %b: i32, %c: i32) -> i1 {
  %two = "emitc.constant"() <{value = 2 : i32}> : () -> i32
  %0 = add %a, %b : (i32, i32) -> i32
  %1 = mul %0, %two : (i32, i32) -> i32
  %2 = bitwise_left_shift %c, %a : (i32, i32) -> i32
  %3 = bitwise_and %2, %b : (i32, i32) -> i32
  %4 = cmp eq, %1, %3 : (i32, i32) -> i1
  return %4 : i1
}

emitc.func @used_twice(%a: i32, %b: i32) -> i32 {
  %0 = add %a, %b : (i32, i32) -> i32
  call_opaque "show"(%0) : (i32) -> ()
  %1 = unary_minus %0 : (i32) -> i32
  return %1 : i32
}

emitc.func @effects_stay(%p: !emitc.ptr<i32>, %a: i32) -> i32 {
  %v = "emitc.variable"() <{value = 1 : i32}> : () -> !emitc.lvalue<i32>
  %read = load %v : <i32>
  %pointed = apply "*"(%p) : (!emitc.ptr<i32>) -> i32
  %called = call_opaque "next"() : () -> i32
  assign %a : i32 to %v : <i32>
  %0 = add %read, %pointed : (i32, i32) -> i32
  %1 = add %0, %called : (i32, i32) -> i32
  return %1 : i32
}

emitc.func @call_next_to_its_user(%a: i32, %b: i32) -> i32 {
  %0 = call @used_twice(%a, %b) : (i32, i32) -> i32
  %1 = sub %b, %0 : (i32, i32) -> i32
  return %1 : i32
}

emitc.func @casts(%a: i32) -> i32 {
  %0 = unary_minus %a : (i32) -> i32
  %1 = cast %0 : i32 to i32
  return %1 : i32
}

emitc.func @bounds(%a: index, %b: index, %c: i1) {
  %0 = bitwise_or %a, %b : (index, index) -> index
  %1 = logical_not %c : i1
  for %i = %a to %0 step %b {
    if %1 {
    }
  }
  return
}
