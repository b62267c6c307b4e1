// RUN: backview %s --one-shot-bufferize --execute
// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries --execute
// RUN: backview %s --canonicalize --one-shot-bufferize=bufferize-function-boundaries --canonicalize --execute
// RUN: backview %s --canonicalize --one-shot-bufferize=bufferize-function-boundaries --buffer-deallocation-pipeline --convert-bufferization-to-memref --execute

// The insertions are not in the order of the outputs. At each stage this prints 2, then 1.
func.func @both(%a: tensor<4xi32>, %b: tensor<4xi32>, %p: tensor<2xi32>, %q: tensor<2xi32>) -> (tensor<?xi32>, tensor<?xi32>) {
  %ca = tensor.cast %a : tensor<4xi32> to tensor<?xi32>
  %cb = tensor.cast %b : tensor<4xi32> to tensor<?xi32>
  %r:2 = scf.forall (%i) = (0) to (4) step (2) shared_outs(%x = %ca, %y = %cb) -> (tensor<?xi32>, tensor<?xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %p into %y[%i] [2] [1] : tensor<2xi32> into tensor<?xi32>
      tensor.parallel_insert_slice %q into %x[%i] [2] [1] : tensor<2xi32> into tensor<?xi32>
    }
  }
  return %r#0, %r#1 : tensor<?xi32>, tensor<?xi32>
}
func.func @main() {
  %c3 = arith.constant 3 : index
  %a = arith.constant dense<8> : tensor<4xi32>
  %b = arith.constant dense<9> : tensor<4xi32>
  %p = arith.constant dense<1> : tensor<2xi32>
  %q = arith.constant dense<2> : tensor<2xi32>
  %r:2 = call @both(%a, %b, %p, %q) : (tensor<4xi32>, tensor<4xi32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  %u = tensor.extract %r#0[%c3] : tensor<?xi32>
  %v = tensor.extract %r#1[%c3] : tensor<?xi32>
  %out1 = arith.extsi %u : i32 to i64
  func.call @printI64(%out1) : (i64) -> ()
  func.call @printNewline() : () -> ()
  %out2 = arith.extsi %v : i32 to i64
  func.call @printI64(%out2) : (i64) -> ()
  func.call @printNewline() : () -> ()
  return
}
func.func private @printI64(i64)
func.func private @printNewline()
