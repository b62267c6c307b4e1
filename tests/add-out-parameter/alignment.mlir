// RUN: backview %s --split-input-file --keep-names --add-out-parameter=drop-results
// DIFFERS: MLIR has no such pass.

// The caller allocates with the alignment that the result had, so `@main` still gives 0.
func.func private @mk() -> memref<16xf32> {
  %a = memref.alloc() {alignment = 4096} : memref<16xf32>
  return %a : memref<16xf32>
}
func.func @main() -> i32 {
  %k = arith.constant 4096 : index
  %a = call @mk() : () -> memref<16xf32>
  %p = memref.extract_aligned_pointer_as_index %a : memref<16xf32> -> index
  %m = arith.remui %p, %k : index
  %r = arith.index_cast %m : index to i32
  return %r : i32
}

// -----

// A caller outside the module may pass any buffer, so a body that relies on the alignment keeps its own.
func.func @relies(%x: f32, %i: index) -> (memref<4xf32>, memref<4xf32>, memref<4xf32>, index) {
  %accessed = memref.alloc() {alignment = 64} : memref<4xf32>
  memref.store %x, %accessed[%i] {alignment = 64} : memref<4xf32>
  %tested = memref.alloc() {alignment = 64} : memref<4xf32>
  %address = memref.extract_aligned_pointer_as_index %tested : memref<4xf32> -> index
  %c64 = arith.constant 64 : index
  %low = arith.remui %address, %c64 : index
  %unasked = memref.alloc() {alignment = 64} : memref<4xf32>
  memref.store %x, %unasked[%i] : memref<4xf32>
  return %accessed, %tested, %unasked, %low : memref<4xf32>, memref<4xf32>, memref<4xf32>, index
}

// -----

// The need goes up through a private caller to the public one, which keeps the buffer and copies it.
func.func private @inner() -> memref<4xf32> {
  %buffer = memref.alloc() {alignment = 128} : memref<4xf32>
  %promised = memref.assume_alignment %buffer, 128 : memref<4xf32>
  return %buffer : memref<4xf32>
}
func.func private @middle() -> memref<4xf32> {
  %result = call @inner() : () -> memref<4xf32>
  return %result : memref<4xf32>
}
func.func @outer() -> memref<4xf32> {
  %result = call @middle() : () -> memref<4xf32>
  return %result : memref<4xf32>
}
