// RUN: backview %s --split-input-file --keep-names --add-out-parameter
// DIFFERS: MLIR has no such pass.

// No copy reads an out-parameter that an earlier one overwrote.
func.func @swap(%flag: i1, %x: f32, %y: f32) -> (memref<f32>, memref<f32>) {
  %a = memref.alloc() : memref<f32>
  %b = memref.alloc() : memref<f32>
  memref.store %x, %a[] : memref<f32>
  memref.store %y, %b[] : memref<f32>
  cf.cond_br %flag, ^straight, ^crossed
^straight:
  return %a, %b : memref<f32>, memref<f32>
^crossed:
  return %b, %a : memref<f32>, memref<f32>
}

// -----

func.func @freed_on_one_path(%in: memref<2xf32>, %flag: i1) -> memref<2xf32> {
  %buf = memref.alloc() : memref<2xf32>
  cf.cond_br %flag, ^keep, ^drop
^keep:
  return %buf : memref<2xf32>
^drop:
  memref.dealloc %buf : memref<2xf32>
  return %in : memref<2xf32>
}

// -----

func.func @escapes(%slot: memref<memref<2xf32>>) -> memref<2xf32> {
  %buf = memref.alloc() : memref<2xf32>
  memref.store %buf, %slot[] : memref<memref<2xf32>>
  return %buf : memref<2xf32>
}

// -----

func.func @aligned() -> memref<2xf32> {
  %buf = memref.alloc() {alignment = 64} : memref<2xf32>
  %promised = memref.assume_alignment %buf, 64 : memref<2xf32>
  return %buf : memref<2xf32>
}

// -----

// An unknown op may write what it is handed, so the stores are not the only writes.
func.func @unknown_writer(%x: f32, %i: index) -> (memref<1x2xf32>, memref<2xf32>) {
  %buf = memref.alloc() : memref<1x2xf32>
  memref.store %x, %buf[%i, %i] : memref<1x2xf32>
  "demo.touch"(%buf) : (memref<1x2xf32>) -> ()
  %flat = memref.collapse_shape %buf [[0, 1]] : memref<1x2xf32> into memref<2xf32>
  return %buf, %flat : memref<1x2xf32>, memref<2xf32>
}

// -----

// The caller may pass any stride, or any rank.
func.func @open_layouts() -> (memref<2xf32, strided<[?]>>, memref<*xf32>) {
  %a = memref.alloc() : memref<2xf32>
  %b = memref.alloc() : memref<2xf32>
  %strided = memref.cast %a : memref<2xf32> to memref<2xf32, strided<[?]>>
  %unranked = memref.cast %b : memref<2xf32> to memref<*xf32>
  return %strided, %unranked : memref<2xf32, strided<[?]>>, memref<*xf32>
}

// -----

// On the other path the out-parameter has the size of the input.
func.func @two_sizes(%in: memref<?xf32>, %n: index, %flag: i1) -> memref<?xf32> {
  %buf = memref.alloc(%n) : memref<?xf32>
  cf.cond_br %flag, ^new, ^old
^new:
  return %buf : memref<?xf32>
^old:
  return %in : memref<?xf32>
}
