// RUN: backview %s --one-shot-bufferize=bufferize-function-boundaries --split-input-file

func.func @elements(%t: tensor<?x4xf32>, %u: tensor<*xf32>, %i: index, %x: f32) -> (tensor<?x4xf32>, f32, index, index) {
  %old = tensor.extract %t[%i, %i] : tensor<?x4xf32>
  %new = tensor.insert %x into %t[%i, %i] : tensor<?x4xf32>
  %size = tensor.dim %t, %i : tensor<?x4xf32>
  %rank = tensor.rank %u : tensor<*xf32>
  return %new, %old, %size, %rank : tensor<?x4xf32>, f32, index, index
}

// -----

func.func @makers(%n: index, %x: index) -> (tensor<?xindex>, tensor<2x2xindex>, tensor<?xindex>, tensor<?x2xindex>) {
  %unused = tensor.empty() : tensor<3xindex>
  %empty = tensor.empty(%n) : tensor<?xindex>
  %listed = tensor.from_elements %n, %x, %x, %n : tensor<2x2xindex>
  %splat = tensor.splat %x[%n] : tensor<?xindex>
  %generated = tensor.generate %n {
  ^bb0(%i: index, %j: index):
    %element = tensor.extract %listed[%j, %j] : tensor<2x2xindex>
    %sum = arith.addi %i, %element : index
    tensor.yield %sum : index
  } : tensor<?x2xindex>
  return %empty, %listed, %splat, %generated : tensor<?xindex>, tensor<2x2xindex>, tensor<?xindex>, tensor<?x2xindex>
}

// -----

func.func @pad_and_concat(%a: tensor<?x3xf32>, %b: tensor<?x3xf32>, %n: index, %x: f32) -> (tensor<?x5xf32>, tensor<?x3xf32>) {
  %padded = tensor.pad %a low[%n, 1] high[2, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x3xf32> to tensor<?x5xf32>
  %joined = tensor.concat dim(0) %a, %b : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  return %padded, %joined : tensor<?x5xf32>, tensor<?x3xf32>
}

// -----

// A slice that is taken out, updated and put back stays in its buffer.
func.func @tile(%t: tensor<8x8xf32>, %i: index, %x: f32) -> tensor<8x8xf32> {
  %row = tensor.extract_slice %t[%i, 0] [1, 8] [1, 1] : tensor<8x8xf32> to tensor<8xf32>
  %filled = linalg.fill ins(%x : f32) outs(%row : tensor<8xf32>) -> tensor<8xf32>
  %new = tensor.insert_slice %filled into %t[%i, 0] [1, 8] [1, 1] : tensor<8xf32> into tensor<8x8xf32>
  return %new : tensor<8x8xf32>
}

// -----

// An argument may have any strides, so only a collapse of dimensions of size 1 is sure to be a view.
func.func @reshapes(%a: tensor<2x3xf32>, %b: tensor<1x6xf32>, %shape: tensor<1xindex>) -> (tensor<6xf32>, tensor<3x2xf32>, tensor<?xf32>) {
  %copied = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %viewed = tensor.collapse_shape %b [[0, 1]] : tensor<1x6xf32> into tensor<6xf32>
  %expanded = tensor.expand_shape %viewed [[0, 1]] output_shape [3, 2] : tensor<6xf32> into tensor<3x2xf32>
  %cast = tensor.cast %a : tensor<2x3xf32> to tensor<?x3xf32>
  %reshaped = tensor.reshape %cast(%shape) : (tensor<?x3xf32>, tensor<1xindex>) -> tensor<?xf32>
  return %copied, %expanded, %reshaped : tensor<6xf32>, tensor<3x2xf32>, tensor<?xf32>
}

// -----

func.func @constants(%i: index, %x: i32, %p: i1) -> (tensor<2xi32>, tensor<2xi32>) {
  %a = arith.constant dense<[1, 2]> : tensor<2xi32>
  %same = arith.constant dense<[1, 2]> : tensor<2xi32>
  %b = arith.constant dense<7> : tensor<2xi32>
  %changed = tensor.insert %x into %a[%i] : tensor<2xi32>
  %chosen = arith.select %p, %same, %b : tensor<2xi32>
  return %changed, %chosen : tensor<2xi32>, tensor<2xi32>
}

// -----

func.func @crossings(%m: memref<4xf32>, %out: memref<4xf32>, %t: tensor<4xf32>, %x: f32) -> (memref<4xf32>, tensor<4xf32>) {
  %in = bufferization.to_tensor %m restrict writable : memref<4xf32> to tensor<4xf32>
  %filled = linalg.fill ins(%x : f32) outs(%in : tensor<4xf32>) -> tensor<4xf32>
  bufferization.materialize_in_destination %filled in writable %out : (tensor<4xf32>, memref<4xf32>) -> ()
  %there = bufferization.materialize_in_destination %filled in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %scratch = bufferization.alloc_tensor() {memory_space = 1} : tensor<4xf32>
  %soft = linalg.softmax dimension(0) ins(%there : tensor<4xf32>) outs(%scratch : tensor<4xf32>) -> tensor<4xf32>
  bufferization.dealloc_tensor %soft : tensor<4xf32>
  %own = bufferization.alloc_tensor() copy(%there) : tensor<4xf32>
  %buffer = bufferization.to_buffer %own : tensor<4xf32> to memref<4xf32>
  return %buffer, %there : memref<4xf32>, tensor<4xf32>
}

// -----

// The first product needs a copy of what both add to. An elementwise op may overwrite its own input.
func.func @linalg(%a: tensor<?x?xf32>, %n: index) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%n, %n) : tensor<?x?xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %p = linalg.matmul ins(%a, %a : tensor<?x?xf32>, tensor<?x?xf32>) outs(%zeros : tensor<?x?xf32>) -> tensor<?x?xf32>
  %q = linalg.matmul ins(%p, %a : tensor<?x?xf32>, tensor<?x?xf32>) outs(%zeros : tensor<?x?xf32>) -> tensor<?x?xf32>
  %e = linalg.exp ins(%q : tensor<?x?xf32>) outs(%q : tensor<?x?xf32>) -> tensor<?x?xf32>
  %t = linalg.transpose ins(%p : tensor<?x?xf32>) outs(%p : tensor<?x?xf32>) permutation = [1, 0]
  return %e, %t : tensor<?x?xf32>, tensor<?x?xf32>
}
