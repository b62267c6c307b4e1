// RUN: not backview %s --canonicalize="max-iterations=1 test-convergence"
// RUN: not backview %s --canonicalize="disable-patterns='Join to blocks'"
// DIFFERS: `disable-patterns` takes our own titles, and MLIR ignores a name that it does not know.

func.func @f() {
  cf.br ^next
^next:
  return
}
