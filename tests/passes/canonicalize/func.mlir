// RUN: backview %s --canonicalize

func.func private @double(i32) -> i32

func.func @indirect_calls(%unknown: (i32) -> i32, %a: i32) -> i32 {
  %f = constant @double : (i32) -> i32
  %x = call_indirect %f(%a) : (i32) -> i32
  %y = call_indirect %unknown(%x) : (i32) -> i32
  return %y : i32
}

func.func @unrealized_casts(%a: i32, %b: f32) -> (i32, i32, f32, f32, i32) {
  %same = builtin.unrealized_conversion_cast %a : i32 to i32
  %there:2 = builtin.unrealized_conversion_cast %a, %b : i32, f32 to i64, i64
  %back:2 = builtin.unrealized_conversion_cast %there#0, %there#1 : i64, i64 to i32, f32
  %elsewhere = builtin.unrealized_conversion_cast %there#0, %there#1 : i64, i64 to f32
  %swapped:2 = builtin.unrealized_conversion_cast %there#1, %there#0 : i64, i64 to i32, f32
  return %same, %back#0, %back#1, %elsewhere, %swapped#0 : i32, i32, f32, f32, i32
}
