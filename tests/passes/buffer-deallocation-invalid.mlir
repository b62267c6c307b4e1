// RUN: backview %s --ownership-based-buffer-deallocation --split-input-file --verify-diagnostics
// DIFFERS: MLIR frees a buffer that is stored, or that only a `memref.view` keeps in use.

func.func @unknown_op() {
  %buffer = memref.alloc() : memref<4xf32>
  // expected-error @below {{cannot tell whether this `vendor.launch` allocates, frees or keeps a buffer}}
  "vendor.launch"(%buffer) : (memref<4xf32>) -> ()
  return
}

// -----

func.func @unknown_region() {
  // expected-error @below {{is no region branch}}
  %buffer = "vendor.scope"() ({
    "vendor.end"() : () -> ()
  }) : () -> memref<4xf32>
  return
}

// -----

func.func @unknown_branch(%buffer: memref<4xf32>) {
  // expected-error @below {{does not say what it passes}}
  "vendor.jump"()[^next] : () -> ()
^next:
  return
}

// -----

func.func @realloc(%buffer: memref<4xf32>) {
  // expected-error @below {{run `expand-realloc` first}}
  %longer = memref.realloc %buffer : memref<4xf32> to memref<8xf32>
  return
}

// -----

func.func @shifted(%p: i1, %shift: index, %other: memref<f32>) -> memref<f32> {
  %bytes = memref.alloc() : memref<64xi8>
  // expected-error @below {{whose address differs}}
  %part = memref.view %bytes[%shift][] : memref<64xi8> to memref<f32>
  %either = arith.select %p, %part, %other : memref<f32>
  return %either : memref<f32>
}

// -----

func.func @stored(%table: memref<memref<4xf32>>) {
  %buffer = memref.alloc() : memref<4xf32>
  // expected-warning @below {{is not freed}}
  memref.store %buffer, %table[] : memref<memref<4xf32>>
  return
}
