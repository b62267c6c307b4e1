// RUN: not backview %s --convert-to-llvm --what-is-left
// RUN: not backview %s --complete-to-llvm
func.func @f(%x: index) -> index {
  %y = "mine.twice"(%x) : (index) -> index
  return %y : index
}
