// RUN: not backview %s --run=shifted --arg= --arg="1 : index"
// RUN: backview %s --run=shifted --arg= --arg="0 : index"
// RUN: backview %s --run=shifted --arg= --arg="2 : index"
// RUN: backview %s --run=interleaved
// RUN: not backview %s --run=transposed
// RUN: backview %s --memref-copy-to-loops --check
// RUN: backview %s --convert-to-emitc=complete --check

// A copy is undefined if it writes an element that it reads for another index. Then no lowering can disagree.

func.func @shifted(%m: memref<4xi8>, %by: index) {
  %from = memref.subview %m[0] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1]>>
  %to = memref.subview %m[%by] [2] [1] : memref<4xi8> to memref<2xi8, strided<[1], offset: ?>>
  memref.copy %from, %to : memref<2xi8, strided<[1]>> to memref<2xi8, strided<[1], offset: ?>>
  return
}

func.func @interleaved(%m: memref<4xi8>) {
  %even = memref.subview %m[0] [2] [2] : memref<4xi8> to memref<2xi8, strided<[2]>>
  %odd = memref.subview %m[1] [2] [2] : memref<4xi8> to memref<2xi8, strided<[2], offset: 1>>
  memref.copy %even, %odd : memref<2xi8, strided<[2]>> to memref<2xi8, strided<[2], offset: 1>>
  return
}

func.func private @transposed(%m: memref<2x2xi8>) {
  %turned = memref.transpose %m (i, j) -> (j, i) : memref<2x2xi8> to memref<2x2xi8, strided<[1, 2]>>
  memref.copy %m, %turned : memref<2x2xi8> to memref<2x2xi8, strided<[1, 2]>>
  return
}

func.func @transposes_if(%m: memref<2x2xi8>, %flag: i1) {
  scf.if %flag {
    func.call @transposed(%m) : (memref<2x2xi8>) -> ()
  }
  return
}
