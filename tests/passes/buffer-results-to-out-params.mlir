// RUN: backview %s --buffer-results-to-out-params
// RUN: backview %s --buffer-results-to-out-params="modify-public-functions add-result-attr hoist-static-allocs"
// DIFFERS: MLIR frees neither the original of a copy nor a buffer that its caller did not own before.

func.func private @declared() -> memref<2xf32>

func.func private @mixed(%x: f32) -> (memref<2xf32> {test.first}, f32 {test.second}, memref<*xf32>) {
  %buffer = memref.alloc() : memref<2xf32>
  affine.store %x, %buffer[1] : memref<2xf32>
  %other = memref.alloc() : memref<3xf32>
  %any = memref.cast %other : memref<3xf32> to memref<*xf32>
  return %buffer, %x, %any : memref<2xf32>, f32, memref<*xf32>
}

func.func private @any_layout() -> memref<2xf32, strided<[?], offset: ?>> {
  %buffer = func.call @declared() : () -> memref<2xf32>
  %vague = memref.cast %buffer : memref<2xf32> to memref<2xf32, strided<[?], offset: ?>>
  return %vague : memref<2xf32, strided<[?], offset: ?>>
}

func.func private @either(%c: i1) -> memref<2xf32> {
  cf.cond_br %c, ^left, ^right
^left:
  %left = memref.alloc() : memref<2xf32>
  return %left : memref<2xf32>
^right:
  %right = memref.alloc() : memref<2xf32>
  return %right : memref<2xf32>
}

func.func @caller(%x: f32) -> (memref<2xf32>, f32) {
  %buffer, %y, %any = call @mixed(%x) : (f32) -> (memref<2xf32>, f32, memref<*xf32>)
  %vague = call @any_layout() : () -> memref<2xf32, strided<[?], offset: ?>>
  memref.copy %vague, %buffer : memref<2xf32, strided<[?], offset: ?>> to memref<2xf32>
  return %buffer, %y : memref<2xf32>, f32
}
