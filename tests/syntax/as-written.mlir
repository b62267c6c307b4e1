// RUN: backview %s --split-input-file
// DIFFERS: MLIR does not have these dialects.

#layout = #tile.layout<order = [1, 0]>
#map = affine_map<(d0) -> (d0 + 1)>
!handle = !tile.handle<#layout>

// Operands get their current names, aliases keep their meaning, and lines keep their shape.
func.func @kernel(%input: memref<8xf32>, %count: index) -> f32 {
  %buffer = memref.alloc() : memref<8xf32>
  note.mark %buffer {size = 8 : i64, kind = #note.kind<"%not_a_value">} : memref<8xf32>  // A comment goes.
  unit.hir.load ins(%input : memref<8xf32>)
                outs(%buffer : memref<8xf32>) {unit.is_eager}
  unit.hir.barrier[<ALL>]
  %pair:2 = tile.split %buffer[%count] by #map : !handle
  %first, %second = tile.swap %pair#1, %pair#0 {
    mode = "fast",
    tile.is_pure
  }
  %sum = tile.reduce <add> %first,
    %second loc("kernel.py":3:4)
  return %sum : f32
}

// -----

// The text before a region may declare its arguments, and a region may reuse the names around it.
tile.func public @outer(%n: i32 {tile.divisibility = 16 : i32} loc("n"), %m: memref<4xi32>) attributes {noinline = false} {
  %c0 = arith.constant 0 : index
  tile.launch blocks(%x, %y) in (%size = %n) {
    %c0 = arith.constant 1 : index
    memref.store %n, %m[%x] : memref<4xi32>
    %stack = memref.alloca() : memref<i32>
    affine.for %i = %c0 to %y {
      tile.use %i, %size
    }
    tile.terminator
  }
  %r = tile.loop control(%iv : index) = (%c0 : index) -> i32 {
    %v = memref.load %m[%iv] : memref<4xi32>
    tile.yield %v : i32
  } combiner {
  ^bb0(%a: i32, %b: i32):
    %c = arith.addi %a, %b : i32
    tile.yield %c : i32
  } attributes {independent}
  tile.specialize(%r)
  default { tile.yield }
  partition0(%inner: i32) warps(4) {
    tile.call @declared(%inner) : (i32) -> ()
  } : (i32) -> ()
  tile.return
}
tile.func private @declared(%unused: i32)

// -----

// Blocks and values may be named before they are defined.
func.func @branches(%flag: i1, %x: i32) -> i32 {
  flow.switch %flag, ^first [
    0: ^second(%x : i32),
    1: ^first
  ]
^last:
  flow.show %late
  return %late : i32
^first:
  flow.jump ^second(%x : i32)
^second(%y: i32):
  %late = flow.copy %y
  cf.br ^last
}

// -----

// An unknown op may hold symbols.
device.module @kernels {
  func.func private @helper()
  device.func @main() kernel {
    func.call @helper() : () -> ()
    device.return
  }
}
func.func @one_line(%a: i32) -> i32 { %b = my.twice %a : i32 %c = arith.addi %b, %b : i32 my.show %c return %c : i32 }

// -----

// A dialect that is known in part, with a name that leaves the dialect out.
transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  apply_licm to %root : !transform.any_op
  yield
}

// -----

// `arith` on a container of another dialect.
func.func @lanes(%a: !lanes<8xf32>) -> !lanes<8xf32> {
  %zero = arith.constant dense<0.0> : !lanes<8xf32>
  %sum = arith.addf %a, %zero : !lanes<8xf32>
  return %sum : !lanes<8xf32>
}

// -----

// Ops that MLIR no longer has.
func.func @gone(%v: vector<4xf32>) {
  %0 = vector.flat_transpose %v {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>
  return
}

// -----

// A dialect whose name is close to a known one is real if it has ops of its own.
pcf.launch {
  pcf.yield
}
