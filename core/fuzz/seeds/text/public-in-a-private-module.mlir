// RUN: backview %s --symbol-dce
module @unused attributes {sym_visibility = "private"} {
  func.func @hidden() { return }
}
func.func @kept() { return }
