// RUN: backview %s --canonicalize --print-steps
// RUN: backview %s --canonicalize="disable-patterns='Take a constant branch'" --print-steps

func.func @f(%a: i32, %b: i32) -> i32 {
  %unused = arith.muli %a, %b : i32
  %true = arith.constant true
  %r = scf.if %true -> i32 {
    %same = builtin.unrealized_conversion_cast %a : i32 to i32
    %x = "some.value"(%same) : (i32) -> i32
    scf.yield %x : i32
  } else {
    scf.yield %b : i32
  }
  return %r : i32
}
