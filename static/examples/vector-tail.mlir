// Six numbers are summed four at a time. The second read runs past the end, and gets the padding there.
// The lowering turns that into a mask: look for "Load or store the row", and then "Compare with the indices".
memref.global "private" constant @numbers : memref<6xf32> = dense<[1.0, 2.0, 3.0, 4.0, 5.0, 6.0]>

func.func @main() {
  %numbers = memref.get_global @numbers : memref<6xf32>
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %c6 = arith.constant 6 : index
  %zero = arith.constant 0.0 : f32
  %zeros = vector.broadcast %zero : f32 to vector<4xf32>
  %sums = scf.for %i = %c0 to %c6 step %c4 iter_args(%so_far = %zeros) -> vector<4xf32> {
    %four = vector.transfer_read %numbers[%i], %zero : memref<6xf32>, vector<4xf32>
    vector.print %four : vector<4xf32>
    %next = arith.addf %so_far, %four : vector<4xf32>
    scf.yield %next : vector<4xf32>
  }
  %sum = vector.reduction <add>, %sums : vector<4xf32> into f32
  vector.print %sum : f32
  return
}
