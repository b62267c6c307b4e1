// RUN: backview %s --patterns=inputs/language.pdll --apply-patterns
// DIFFERS: MLIR does not hold the second use of a range of types to the first, and rewrites both ops.

func.func @f(%i: i32, %f: f32) {
  %0:2 = "t.same"(%i, %f) : (i32, f32) -> (i32, f32)
  %1:2 = "t.same"(%i, %f) : (i32, f32) -> (f32, i32)
  "t.keep"(%0#0, %1#0) : (i32, f32) -> ()
  return
}
