// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries --check
// All threads fill one tensor from outside the loop. Nothing reads the result, but in one buffer it would be a race.
func.func @f(%t: tensor<2xi32>, %x: i32) -> i32 {
  scf.forall (%i) in (2) {
    %n = arith.index_cast %i : index to i32
    %unused = linalg.fill ins(%n : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  }
  return %x : i32
}
