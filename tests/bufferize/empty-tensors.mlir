// RUN: backview %s --eliminate-empty-tensors
// RUN: backview %s --empty-tensor-to-alloc-tensor

func.func @slice(%t: tensor<?xf32>, %i: index, %x: f32) -> tensor<?xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %offset = arith.addi %i, %i : index
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %new = tensor.insert_slice %filled into %t[%offset] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %new : tensor<?xf32>
}

func.func @offset_moves_up(%t: tensor<?xf32>, %i: index, %x: f32) -> tensor<?xf32> {
  %empty = tensor.empty() : tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %offset = arith.addi %i, %i : index
  %new = tensor.insert_slice %filled into %t[%offset] [4] [1] : tensor<4xf32> into tensor<?xf32>
  return %new : tensor<?xf32>
}

func.func @through_a_loop(%out: memref<?xf32>, %n: index, %x: f32) {
  %c1 = arith.constant 1 : index
  %empty = tensor.empty(%n) : tensor<?xf32>
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%a = %empty) -> tensor<?xf32> {
    %next = tensor.insert %x into %a[%i] : tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  bufferization.materialize_in_destination %r in restrict writable %out : (tensor<?xf32>, memref<?xf32>) -> ()
  return
}

func.func @threads(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> tensor<8xf32> {
    %empty = tensor.empty() : tensor<2xf32>
    %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %filled into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

func.func @offset_depends_on_the_source(%t: tensor<?xindex>, %i: index) -> tensor<?xindex> {
  %empty = tensor.empty() : tensor<4xindex>
  %source = tensor.insert %i into %empty[%i] : tensor<4xindex>
  %offset = tensor.extract %source[%i] : tensor<4xindex>
  %new = tensor.insert_slice %source into %t[%offset] [4] [1] : tensor<4xindex> into tensor<?xindex>
  return %new : tensor<?xindex>
}
