// RUN: status 3 backview %s --check --split-input-file

// Another number is printed.
// ===== before =====
func.func private @printF32(f32)
func.func private @printNewline()
func.func @f(%x: f32) {
  call @printNewline() : () -> ()
  call @printF32(%x) : (f32) -> ()
  return
}
// ===== after =====
func.func private @printF32(f32)
func.func private @printNewline()
func.func @f(%x: f32) {
  %y = arith.negf %x : f32
  call @printNewline() : () -> ()
  call @printF32(%y) : (f32) -> ()
  return
}

// -----

// A line is lost.
// ===== before =====
func.func private @printNewline()
func.func @f() {
  call @printNewline() : () -> ()
  return
}
// ===== after =====
func.func @f() {
  return
}

// -----

// The same text, by other calls.
// ===== before =====
func.func private @printI64(i64)
func.func @f() {
  %seven = arith.constant 7 : i64
  call @printI64(%seven) : (i64) -> ()
  return
}
// ===== after =====
func.func private @putchar(i32) -> i32
func.func @f() {
  %digit = arith.constant 55 : i32
  %code = call @putchar(%digit) : (i32) -> i32
  return
}

// -----

// The buffer lies elsewhere, less time passes, and a cell that was never written gets a value.
// ===== before =====
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printF64(f64)
func.func private @rtclock() -> f64
func.func @f(%x: f32) {
  %start = call @rtclock() : () -> f64
  %whole = memref.alloca() : memref<8xf32>
  affine.for %i = 0 to 4 {
    affine.store %x, %whole[%i] : memref<8xf32>
  }
  %part = memref.subview %whole[2] [2] [3] : memref<8xf32> to memref<2xf32, strided<[3], offset: 2>>
  %any = memref.cast %part : memref<2xf32, strided<[3], offset: 2>> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %end = call @rtclock() : () -> f64
  %time = arith.subf %end, %start : f64
  call @printF64(%time) : (f64) -> ()
  return
}
// ===== after =====
func.func private @printMemrefF32(memref<*xf32>)
func.func private @printF64(f64)
func.func private @rtclock() -> f64
func.func @f(%x: f32) {
  %start = call @rtclock() : () -> f64
  %part = memref.alloca() : memref<2xf32>
  affine.store %x, %part[0] : memref<2xf32>
  affine.store %x, %part[1] : memref<2xf32>
  %any = memref.cast %part : memref<2xf32> to memref<*xf32>
  call @printMemrefF32(%any) : (memref<*xf32>) -> ()
  %end = call @rtclock() : () -> f64
  %time = arith.subf %end, %start : f64
  call @printF64(%time) : (f64) -> ()
  return
}

// -----

// Regrouping changes the last digits of a sum that may be regrouped.
// ===== before =====
func.func private @printF32(f32)
func.func @f(%a: f32, %b: f32, %c: f32) {
  %ab = arith.addf %a, %b fastmath<reassoc, nsz> : f32
  %sum = arith.addf %ab, %c fastmath<reassoc, nsz> : f32
  call @printF32(%sum) : (f32) -> ()
  return
}
// ===== after =====
func.func private @printF32(f32)
func.func @f(%a: f32, %b: f32, %c: f32) {
  %bc = arith.addf %b, %c fastmath<reassoc, nsz> : f32
  %sum = arith.addf %a, %bc fastmath<reassoc, nsz> : f32
  call @printF32(%sum) : (f32) -> ()
  return
}

// -----

// An op becomes a call of the library.
// ===== before =====
func.func @f(%x: f32) -> f32 {
  %y = math.sin %x : f32
  return %y : f32
}
// ===== after =====
func.func private @sinf(f32) -> f32
func.func @f(%x: f32) -> f32 {
  %y = call @sinf(%x) : (f32) -> f32
  return %y : f32
}
