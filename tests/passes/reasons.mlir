// RUN: backview %s --cse --convert-linalg-to-loops --lower-affine --print-steps

// The reasons name only values that the diff shows, and explain order, maps, reductions and signs.
func.func @f(%x: index, %y: index, %rows: memref<2x2xf32>, %sums: memref<2xf32>) -> (index, index) {
  %sum = arith.addi %x, %y : index
  %again = arith.addi %y, %x : index
  %digit = affine.apply affine_map<(d0) -> (d0 floordiv 4 + d0 mod 3)>(%x)
  linalg.matvec ins(%rows, %sums : memref<2x2xf32>, memref<2xf32>) outs(%sums : memref<2xf32>)
  %both = arith.muli %sum, %again : index
  return %both, %digit : index, index
}
