// RUN: backview %s --convert-vector-to-llvm
// DIFFERS: MLIR changes what each of these computes, or leaves it unlowered.

// A buffer has a byte for each `i1`, and MLIR reads the bits of the first.
func.func @bits(%m: memref<8xi1>, %i: index) -> vector<8xi1> {
  %0 = vector.load %m[%i] : memref<8xi1>, vector<8xi1>
  return %0 : vector<8xi1>
}

// MLIR cuts the size to 32 bits.
func.func @long_mask(%size: index) -> vector<4xi1> {
  %0 = vector.create_mask %size : vector<4xi1>
  return %0 : vector<4xi1>
}

// MLIR fills in a tiny negative number, which beats every other negative one.
func.func @masked_maximum(%v: vector<4xf32>, %mask: vector<4xi1>) -> f32 {
  %0 = vector.mask %mask { vector.reduction <maximumf>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return %0 : f32
}

// LLVM gives a row of three elements the room of four, so this stays.
func.func @padded_rows(%m: memref<2x3xf32>) -> memref<vector<2x3xf32>> {
  %0 = vector.type_cast %m : memref<2x3xf32> to memref<vector<2x3xf32>>
  return %0 : memref<vector<2x3xf32>>
}

func.func @any_row(%v: vector<2x4xf32>, %i: index) -> vector<4xf32> {
  %0 = vector.extract %v[%i] : vector<4xf32> from vector<2x4xf32>
  return %0 : vector<4xf32>
}
