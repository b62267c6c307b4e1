// RUN: backview %s --execute
// RUN: backview %s --convert-func-to-llvm --execute
// RUN: backview %s --expand-strided-metadata --lower-affine --finalize-memref-to-llvm --execute
// RUN: backview %s --expand-strided-metadata --lower-affine --convert-to-llvm --execute
// RUN: backview %s --expand-strided-metadata --lower-affine --convert-to-llvm --check

func.func private @printMemrefI64(memref<*xi64>)
func.func private @printMemrefF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printI64(i64)
func.func private @printNewline()
memref.global "private" constant @six : memref<6xi64> = dense<[1, 2, 3, 4, 5, 6]>
memref.global "private" @half : memref<f32> = dense<0.5>

// MLIR 22 crashes on two dynamic sizes in one group.
func.func @at(%m: memref<?xi64>, %rows: index, %columns: index) -> i64 {
  %c1 = arith.constant 1 : index
  %grid = memref.expand_shape %m [[0, 1]] output_shape [%rows, %columns] : memref<?xi64> into memref<?x?xi64>
  %0 = memref.load %grid[%c1, %c1] : memref<?x?xi64>
  return %0 : i64
}

func.func @main() {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %six = memref.get_global @six : memref<6xi64>
  %any = memref.cast %six : memref<6xi64> to memref<?xi64>
  %five = call @at(%any, %c2, %c3) : (memref<?xi64>, index, index) -> i64
  call @printI64(%five) : (i64) -> ()
  call @printNewline() : () -> ()

  %even = memref.subview %six[1] [3] [2] : memref<6xi64> to memref<3xi64, strided<[2], offset: 1>>
  %copy = memref.alloc() {alignment = 64} : memref<3xi64>
  memref.copy %even, %copy : memref<3xi64, strided<[2], offset: 1>> to memref<3xi64>
  %shown = memref.cast %copy : memref<3xi64> to memref<*xi64>
  call @printMemrefI64(%shown) : (memref<*xi64>) -> ()
  memref.dealloc %copy : memref<3xi64>

  %half = memref.get_global @half : memref<f32>
  %scalar = memref.cast %half : memref<f32> to memref<*xf32>
  call @printMemrefF32(%scalar) : (memref<*xf32>) -> ()
  return
}
