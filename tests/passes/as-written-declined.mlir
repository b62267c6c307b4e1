// RUN: not backview %s --split-input-file --convert-to-emitc --mlir-print-ir-after-all
// DIFFERS: MLIR does not have these dialects.

// A pass that would make the text of such an op false is taken back.
func.func @count(%n: index) -> index {
  return %n : index
}
unit.export @count : (index) -> index

// -----

func.func @ends_otherwise(%n: index) -> index {
  unit.return %n : index
}
