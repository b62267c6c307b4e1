// RUN: backview %s --convert-scf-to-cf
// DIFFERS: MLIR switches on the low 32 bits of the index, and keeps an alias for an attribute that we only know as text.

func.func @switch(%n: index, %a: f32, %b: f32, %c: f32) -> f32 {
  %r = scf.index_switch %n -> f32
  case 1 {
    scf.yield %a : f32
  }
  case 4294967297 {
    scf.yield %b : f32
  }
  default {
    scf.yield %c : f32
  }
  return %r : f32
}

func.func @annotated(%n: index) {
  scf.for %i = %n to %n step %n {
  } {llvm.loop_annotation = #llvm.loop_annotation<mustProgress = true>, some.note}
  return
}
