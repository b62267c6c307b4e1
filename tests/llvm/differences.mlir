// RUN: backview %s --convert-to-llvm --split-input-file
// RUN: backview %s --convert-to-llvm --split-input-file --check
// DIFFERS: MLIR's lowering of each of these traps, loses digits, gives poison, or is not valid.

// `llvm.srem` is undefined for the least integer and -1.
func.func @remainder(%a: i8, %b: i8) -> (i8, i8) {
  %three = arith.constant 3 : i8
  %0 = arith.remsi %a, %b : i8
  %1 = arith.remsi %a, %three : i8
  return %0, %1 : i8, i8
}

// -----

// `log(1 + x)` and `exp(x) - 1` are 0 for a small x.
func.func @small(%x: f32, %v: vector<2xf16>) -> (f32, vector<2xf16>) {
  %0 = math.log1p %x : f32
  %1 = math.expm1 %v : vector<2xf16>
  return %0, %1 : f32, vector<2xf16>
}

// -----

// A product with a negative stride wraps as an unsigned number.
func.func @backwards(%m: memref<4xi32, strided<[-1], offset: 3>>) -> i32 {
  %c2 = arith.constant 2 : index
  %0 = memref.load %m[%c2] : memref<4xi32, strided<[-1], offset: 3>>
  return %0 : i32
}

// -----

// `free` takes a pointer of address space 0, and a shape of `i32` must be extended.
func.func @spaces_and_shapes(%m: memref<6xf32>) -> f32 {
  %far = memref.alloc() : memref<2xf32, 1>
  memref.dealloc %far : memref<2xf32, 1>
  %c0 = arith.constant 0 : index
  %six = arith.constant 6 : i32
  %shape = memref.alloca() : memref<1xi32>
  memref.store %six, %shape[%c0] : memref<1xi32>
  %same = memref.reshape %m(%shape) : (memref<6xf32>, memref<1xi32>) -> memref<?xf32>
  %0 = memref.load %same[%c0] : memref<?xf32>
  return %0 : f32
}
