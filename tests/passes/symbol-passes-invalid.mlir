// RUN: not backview %s --pass-pipeline="builtin.module(func.func(inline))"
// RUN: not backview %s --pass-pipeline="builtin.module(func.func(symbol-dce))"
// RUN: not backview %s --inline="default-pipeline=canonicalise"
// DIFFERS: MLIR goes on after an unknown name in `default-pipeline`.

func.func @f() {
  return
}
