// RUN: backview %s --reconcile-unrealized-casts

func.func @round_trips(%x: index, %y: f32) -> (index, index, index, f32) {
  %wide = builtin.unrealized_conversion_cast %x : index to i64
  %back = builtin.unrealized_conversion_cast %wide : i64 to index
  %narrow = builtin.unrealized_conversion_cast %wide : i64 to i32
  %the_long_way = builtin.unrealized_conversion_cast %narrow : i32 to index
  %packed = builtin.unrealized_conversion_cast %x, %y : index, f32 to tuple<index, f32>
  %parts:2 = builtin.unrealized_conversion_cast %packed : tuple<index, f32> to index, f32
  return %back, %the_long_way, %parts#0, %parts#1 : index, index, index, f32
}

func.func @needed(%x: index) -> (i32, index, index) {
  %wide = builtin.unrealized_conversion_cast %x : index to i64
  %narrow = builtin.unrealized_conversion_cast %wide : i64 to i32
  %halves:2 = builtin.unrealized_conversion_cast %x : index to i32, i32
  %swapped = builtin.unrealized_conversion_cast %halves#1, %halves#0 : i32, i32 to index
  %from_nothing = builtin.unrealized_conversion_cast to index
  return %narrow, %swapped, %from_nothing : i32, index, index
}

func.func @unused(%x: index) {
  %wide = builtin.unrealized_conversion_cast %x : index to i64
  %narrow = builtin.unrealized_conversion_cast %wide : i64 to i32
  return
}

module @circle {
  %a = builtin.unrealized_conversion_cast %b : i8 to i16
  %b = builtin.unrealized_conversion_cast %a : i16 to i8
}
