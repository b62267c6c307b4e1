// RUN: backview %s --convert-index-to-llvm
// RUN: backview %s --convert-index-to-llvm=index-bitwidth=32

func.func @arithmetic(%a: index, %b: index) -> (index, i1) {
  %0 = index.add %a, %b
  %1 = index.divu %0, %b
  %2 = index.maxs %1, %a
  %3 = index.shrs %2, %b
  %4 = index.cmp ule(%3, %a)
  return %3, %4 : index, i1
}

func.func @casts(%a: index, %n: i16) -> (i8, i64, index) {
  %0 = index.casts %a : index to i8
  %1 = index.casts %a : index to i64
  %2 = index.castu %n : i16 to index
  return %0, %1, %2 : i8, i64, index
}

func.func @constants() -> (index, index, i1) {
  %0 = index.constant 3
  %1 = index.sizeof
  %2 = index.bool.constant true
  return %0, %1, %2 : index, index, i1
}
