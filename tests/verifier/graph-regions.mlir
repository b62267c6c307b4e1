// RUN: backview %s --allow-unregistered-dialect

// A module has no order of execution.
%sum = arith.addi %one, %sum : i32
%one = arith.constant 1 : i32

// Nor need the single block of an unknown op have one, or a terminator.
"demo.graph"() ({
  %a = "demo.node"(%b) : (i32) -> i32
  %b = arith.addi %a, %a : i32
}) : () -> ()

func.func @blocks(%c: i1) -> i32 {
  cf.br ^header
// Defined further down in the text, but earlier on every path.
^exit:
  return %x : i32
^header:
  %x = arith.constant 2 : i32
  cf.cond_br %c, ^header, ^exit
// Nothing is demanded of a block that cannot be reached.
^unreachable:
  %y = arith.addi %y, %z : i32
  %z = arith.constant 3 : i32
  return %y : i32
}
