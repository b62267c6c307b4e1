// RUN: backview %s
// RUN: backview %s --mlir-print-op-generic

func.func private @declared(i32 {demo.note}, f32) -> (i64 {demo.kind = "wide"})
func.func nested @"name with spaces"() -> (() -> ())
func.func private @pair(i32) -> (i32, i32) attributes {no_inline, demo.cost = 3}

func.func public @identity(%x: i32 {demo.note = 1 : i8}) -> i32 {
  return {demo.last} %x : i32
}

func.func @unnamed_arguments(i32) -> i32 {
^entry(%x: i32):
  func.return %x : i32
}

func.func @calls(%x: i32) -> (i32, i32) {
  %a:2 = call @pair(%x) {no_inline, arg_attrs = [{demo.note}]} : (i32) -> (i32, i32)
  %f = constant {demo.first} @identity : (i32) -> i32
  %b = call_indirect %f(%a#0) {res_attrs = [{demo.kind}]} : (i32) -> i32
  %c = scf.execute_region -> i32 {
    %d = func.call @identity(%b) : (i32) -> i32
    scf.yield %d : i32
  }
  return %a#1, %c : i32, i32
}

"func.func"() <{function_type = () -> (), sym_name = "generic", sym_visibility = "private", no_inline}> ({
  "func.return"() : () -> ()
}) : () -> ()

module @inner attributes {demo.target = "npu", sym_visibility = "private"} {
  func.func private @identity(f32) -> f32
  func.func @nearest_table(%x: f32) -> (f32, i32, i8) {
    %y = call @identity(%x) : (f32) -> f32
    %z:2 = builtin.unrealized_conversion_cast %x, %y : f32, f32 to i32, i8 {demo.note}
    %none = builtin.unrealized_conversion_cast to index
    return %y, %z#0, %z#1 : f32, i32, i8
  }
  module {
  }
}
