// RUN: backview %s --execute=matrix
// RUN: backview %s --execute
// RUN: backview %s --execute=memrefs
// RUN: backview %s --execute=mathematics
// RUN: backview %s --execute=timed
// RUN: backview %s --execute=verified
// RUN: backview %s --execute=unwritten
// RUN: not backview %s --execute=out_of_bounds
// RUN: not backview %s --execute=unknown_function
// RUN: not backview %s --execute=line
// RUN: not backview %s --execute=matrx
// RUN: backview %s --run=line --arg="0.5 : f64"

func.func private @printMemrefF32(memref<*xf32>)
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefF16(memref<*xf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeF32(memref<*xf32>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI32(memref<?xi32, strided<[?], offset: ?>>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI32(memref<*xi32>, memref<*xi32>) -> i64 attributes {llvm.emit_c_interface}
func.func private @printI64(i64)
func.func private @printU64(i64)
func.func private @printF64(f64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @printFlops(f64)
func.func private @putchar(i32) -> i32
func.func private @rtclock() -> f64
func.func private @sqrtf(f32) -> f32
func.func private @pow(f64, f64) -> f64
func.func private @elsewhere()

memref.global "private" constant @rows : memref<2x3xi32> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global "private" constant @others : memref<2x3xi32> = dense<[[1, 2, 3], [4, 0, 6]]>
memref.global "private" constant @floats : memref<2x2x3xf32> = dense<[[[1.0, 2.5, 1.0e10], [0x7FC00000, 0xFFC00000, 0xFF800000]],
                                                                      [[1.0e-5, 0.0001, 123456.7], [999999.5, -0.0, 100000.0]]]>
memref.global "private" constant @letters : memref<3xi8> = dense<[65, 66, 67]>
memref.global "private" constant @half : memref<f16> = dense<0.1>

func.func @matrix() {
  %rows = memref.get_global @rows : memref<2x3xi32>
  %any = memref.cast %rows : memref<2x3xi32> to memref<*xi32>
  call @printMemrefI32(%any) : (memref<*xi32>) -> ()
  return
}

// The result overtakes the line, which nothing has flushed.
func.func @main() -> i32 {
  call @matrix() : () -> ()
  %minus = arith.constant -1 : i64
  call @printOpen() : () -> ()
  call @printI64(%minus) : (i64) -> ()
  call @printComma() : () -> ()
  call @printU64(%minus) : (i64) -> ()
  call @printClose() : () -> ()
  %newline = arith.constant 10 : i32
  %code = call @putchar(%newline) : (i32) -> i32
  return %code : i32
}

func.func @memrefs() {
  %floats = memref.get_global @floats : memref<2x2x3xf32>
  %any_floats = memref.cast %floats : memref<2x2x3xf32> to memref<*xf32>
  call @printMemrefF32(%any_floats) : (memref<*xf32>) -> ()
  call @printMemrefShapeF32(%any_floats) : (memref<*xf32>) -> ()
  %letters = memref.get_global @letters : memref<3xi8>
  %any_letters = memref.cast %letters : memref<3xi8> to memref<*xi8>
  call @printMemrefI8(%any_letters) : (memref<*xi8>) -> ()
  %half = memref.get_global @half : memref<f16>
  %any_half = memref.cast %half : memref<f16> to memref<*xf16>
  call @printMemrefF16(%any_half) : (memref<*xf16>) -> ()
  %rows = memref.get_global @rows : memref<2x3xi32>
  %column = memref.subview %rows[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: 1>>
  %open = memref.cast %column : memref<2xi32, strided<[3], offset: 1>> to memref<?xi32, strided<[?], offset: ?>>
  call @printMemref1dI32(%open) : (memref<?xi32, strided<[?], offset: ?>>) -> ()
  return
}

func.func @line(%number: f64) {
  call @printF64(%number) : (f64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @mathematics() -> f32 {
  %two = arith.constant 2.0 : f32
  %root = call @sqrtf(%two) : (f32) -> f32
  %ten = arith.constant 10.0 : f64
  %exponent = arith.constant 100.0 : f64
  %googol = call @pow(%ten, %exponent) : (f64, f64) -> f64
  call @line(%googol) : (f64) -> ()
  return %root : f32
}

func.func @timed() -> i32 {
  %start = call @rtclock() : () -> f64
  affine.for %i = 0 to 1000 {}
  %end = call @rtclock() : () -> f64
  %rate = arith.constant 1.5e9 : f64
  call @printFlops(%rate) : (f64) -> ()
  %has_moved = arith.cmpf olt, %start, %end : f64
  %result = arith.extui %has_moved : i1 to i32
  return %result : i32
}

func.func @verified() -> i64 {
  %rows = memref.get_global @rows : memref<2x3xi32>
  %others = memref.get_global @others : memref<2x3xi32>
  %actual = memref.cast %rows : memref<2x3xi32> to memref<*xi32>
  %expected = memref.cast %others : memref<2x3xi32> to memref<*xi32>
  %count = call @verifyMemRefI32(%actual, %expected) : (memref<*xi32>, memref<*xi32>) -> i64
  return %count : i64
}

func.func @unwritten() {
  %cell = memref.alloca() : memref<f64>
  %number = memref.load %cell[] : memref<f64>
  call @line(%number) : (f64) -> ()
  return
}

func.func @out_of_bounds() {
  %cells = memref.alloca() : memref<2xf64>
  %one = arith.constant 1.0 : f64
  affine.for %i = 0 to 3 {
    memref.store %one, %cells[%i] : memref<2xf64>
    func.call @line(%one) : (f64) -> ()
  }
  return
}

func.func @unknown_function() {
  call @elsewhere() : () -> ()
  return
}
