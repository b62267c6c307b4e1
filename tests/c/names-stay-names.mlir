// RUN: backview %s --convert-to-emitc=complete --reconcile-unrealized-casts --mlir-to-cpp
// RUN: backview %s --convert-to-emitc=complete --reconcile-unrealized-casts --mlir-to-cpp=file
// DIFFERS: MLIR prints every name as it is, also one that holds code.

memref.global @"table*/; int extra" : memref<2xi32> = dense<1>
func.func private @"log\0Aint extra;"(i32)
func.func @"f(){} //\0A#include <extra>"(%holds: i1, %at: index) -> i32 {
  %table = memref.get_global @"table*/; int extra" : memref<2xi32>
  cf.assert %holds, "\22); extra(); */ \0A \\"
  %x = memref.load %table[%at] : memref<2xi32>
  call @"log\0Aint extra;"(%x) : (i32) -> ()
  return %x : i32
}
