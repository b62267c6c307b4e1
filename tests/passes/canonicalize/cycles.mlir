// RUN: backview %s --canonicalize --split-input-file
// RUN: backview %s --canonicalize=top-down=false --split-input-file
// DIFFERS: MLIR does not come to an end on values that depend on themselves.

// Once the loop is cut off and its blocks are joined, `%y` and `%z` are each other's operands.
func.func @loop_cut_off(%a: i32) {
  %false = arith.constant false
  %one = arith.constant 1 : i32
  cf.cond_br %false, ^loop(%a : i32), ^done
^loop(%x: i32):
  "some.use"(%x) : (i32) -> ()
  cf.br ^latch
^latch:
  %y = arith.addi %x, %one : i32
  %c = "some.condition"() : () -> i1
  cf.cond_br %c, ^again, ^done
^again:
  %z = arith.addi %y, %one : i32
  %w = arith.addi %z, %one : i32
  "some.use"(%w) : (i32) -> ()
  cf.br ^loop(%z : i32)
^done:
  return
}

// -----

// A module is a graph region, where that is allowed from the start.
%a = memref.cast %b : memref<4xf32> to memref<?xf32>
%b = memref.cast %a : memref<?xf32> to memref<4xf32>
%x = builtin.unrealized_conversion_cast %y : i32 to i64
%y = builtin.unrealized_conversion_cast %x : i64 to i32
"some.use"(%a, %x) : (memref<?xf32>, i64) -> ()

// -----

%r = scf.if %c -> i1 { scf.yield %r : i1 } else { scf.yield %c : i1 }
%c = "some.c"(%r) : (i1) -> i1
%t = arith.constant true
%s = scf.if %t -> i1 { scf.yield %s : i1 } else { scf.yield %c : i1 }
"some.use"(%s) : (i1) -> ()
