// RUN: backview %s --run=makers
// RUN: backview %s --run=values_stay
// RUN: backview %s --run=reshapes
// RUN: backview %s --run=slices
// RUN: backview %s --run=coordinates
// RUN: backview %s --run=crossings
// RUN: backview %s --run=threads
// RUN: backview %s --run=long_loops
// RUN: not backview %s --run=outside
// RUN: not backview %s --run=slice_outside
// RUN: not backview %s --run=wrong_cast
// RUN: not backview %s --run=branches_on_empty
// RUN: not backview %s --run=threads_overlap
// RUN: not backview %s --run=after_dealloc

func.func @makers() -> (tensor<?xi32>, tensor<2x?xi32>, tensor<2x2xindex>, tensor<?xindex>, tensor<2xi32>, index) {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %seven = arith.constant 7 : i32
  %empty = tensor.empty(%c1) : tensor<?xi32>
  %splat = tensor.splat %seven[%c3] : tensor<2x?xi32>
  %size = tensor.dim %splat, %c1 : tensor<2x?xi32>
  %rank = tensor.rank %splat : tensor<2x?xi32>
  %listed = tensor.from_elements %c1, %c3, %size, %rank : tensor<2x2xindex>
  %squares = tensor.generate %c3 {
  ^bb0(%i: index):
    %square = arith.muli %i, %i : index
    tensor.yield %square : index
  } : tensor<?xindex>
  %poison = ub.poison : tensor<2xi32>
  %half = tensor.insert %seven into %poison[%c1] : tensor<2xi32>
  %last = tensor.extract %listed[%c1, %c1] : tensor<2x2xindex>
  return %empty, %splat, %listed, %squares, %half, %last
    : tensor<?xi32>, tensor<2x?xi32>, tensor<2x2xindex>, tensor<?xindex>, tensor<2xi32>, index
}

// No update shows in a tensor that is still used: after the loop, in the next round, under another shape or in a swap.
func.func @values_stay() -> (tensor<4xindex>, tensor<2x2xindex>, tensor<4xindex>, tensor<4xindex>, tensor<4xindex>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %start = arith.constant dense<9> : tensor<4xindex>
  %other = arith.constant dense<8> : tensor<4xindex>
  %square = tensor.expand_shape %other [[0, 1]] output_shape [2, 2] : tensor<4xindex> into tensor<2x2xindex>
  %changed = tensor.insert %c0 into %other[%c0] : tensor<4xindex>
  %outer = arith.constant dense<7> : tensor<4xindex>
  %r:3 = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %start, %b = %changed, %c = %start)
      -> (tensor<4xindex>, tensor<4xindex>, tensor<4xindex>) {
    %fresh = tensor.insert %i into %outer[%i] : tensor<4xindex>
    %next = tensor.insert %i into %a[%i] : tensor<4xindex>
    scf.yield %b, %next, %fresh : tensor<4xindex>, tensor<4xindex>, tensor<4xindex>
  }
  return %start, %square, %r#0, %r#1, %r#2
    : tensor<4xindex>, tensor<2x2xindex>, tensor<4xindex>, tensor<4xindex>, tensor<4xindex>
}

func.func @reshapes() -> (tensor<6xi32>, tensor<?x2xi32>, tensor<?x?xi32>, tensor<2x4xi32>, tensor<1xi32>) {
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi32> into tensor<6xi32>
  %open = tensor.cast %flat : tensor<6xi32> to tensor<?xi32>
  %pairs = tensor.expand_shape %open [[0, 1]] output_shape [%c3, 2] : tensor<?xi32> into tensor<?x2xi32>
  %sizes = arith.constant dense<[1, 6]> : tensor<2xi32>
  %row = tensor.reshape %t(%sizes) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<?x?xi32>
  %column = arith.constant dense<[[7], [8]]> : tensor<2x1xi32>
  %joined = tensor.concat dim(1) %t, %column : (tensor<2x3xi32>, tensor<2x1xi32>) -> tensor<2x4xi32>
  %one = arith.constant dense<-1.0> : tensor<1xf32>
  %bits = tensor.bitcast %one : tensor<1xf32> to tensor<1xi32>
  return %flat, %pairs, %row, %joined, %bits : tensor<6xi32>, tensor<?x2xi32>, tensor<?x?xi32>, tensor<2x4xi32>, tensor<1xi32>
}

func.func @slices() -> (tensor<2xindex>, tensor<2x3xindex>, tensor<3x4xindex>, tensor<5xindex>) {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xindex>
  %ends = tensor.extract_slice %t[1, 0] [1, 2] [1, 2] : tensor<2x3xindex> to tensor<2xindex>
  %moved = tensor.insert_slice %ends into %t[0, 1] [2, 1] [1, 1] : tensor<2xindex> into tensor<2x3xindex>
  %framed = tensor.pad %t low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c0 : index
  } : tensor<2x3xindex> to tensor<3x4xindex>
  %counted = tensor.pad %ends low[2] high[1] {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<2xindex> to tensor<5xindex>
  return %ends, %moved, %framed, %counted : tensor<2xindex>, tensor<2x3xindex>, tensor<3x4xindex>, tensor<5xindex>
}

func.func @coordinates() -> (tensor<2x2xi32>, tensor<2x3xi32>) {
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %from = arith.constant dense<[[2], [0]]> : tensor<2x1xindex>
  %to = arith.constant dense<[[0], [1]]> : tensor<2x1xindex>
  %columns = tensor.gather %t[%from] gather_dims([1]) : (tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x2xi32>
  %put = tensor.scatter %columns into %t[%to] scatter_dims([1]) unique
    : (tensor<2x2xi32>, tensor<2x3xi32>, tensor<2x1xindex>) -> tensor<2x3xi32>
  return %columns, %put : tensor<2x2xi32>, tensor<2x3xi32>
}

func.func @crossings(%m: memref<2xi32>) -> (tensor<2xi32>, i32, tensor<2xi32>, tensor<1xi32>) {
  %c0 = arith.constant 0 : index
  %old = bufferization.to_tensor %m restrict : memref<2xi32> to tensor<2xi32>
  %new = arith.constant dense<[5, 6]> : tensor<2xi32>
  bufferization.materialize_in_destination %new in writable %m : (tensor<2xi32>, memref<2xi32>) -> ()
  %buffer = bufferization.to_buffer %new read_only : tensor<2xi32> to memref<2xi32>
  %first = memref.load %buffer[%c0] : memref<2xi32>
  %copy = bufferization.alloc_tensor() copy(%old) : tensor<2xi32>
  %placed = bufferization.materialize_in_destination %new in %copy : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %fresh = bufferization.alloc_tensor() : tensor<1xi32>
  return %old, %first, %placed, %fresh : tensor<2xi32>, i32, tensor<2xi32>, tensor<1xi32>
}

func.func @threads() -> (tensor<5xi32>, tensor<5xi32>) {
  %t = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>
  %r = scf.forall (%i) = (0) to (4) step (2) shared_outs(%o = %t) -> (tensor<5xi32>) {
    %part = tensor.extract_slice %o[%i] [2] [1] : tensor<5xi32> to tensor<2xi32>
    %square = arith.muli %part, %part : tensor<2xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %square into %o[%i] [2] [1] : tensor<2xi32> into tensor<5xi32>
    }
  }
  return %t, %r : tensor<5xi32>, tensor<5xi32>
}

func.func private @put(%t: tensor<2000000xi8>, %i: index) -> tensor<2000000xi8> {
  %byte = arith.index_cast %i : index to i8
  %r = tensor.insert %byte into %t[%i] : tensor<2000000xi8>
  return %r : tensor<2000000xi8>
}

// A copy for each update would pass the cap on instructions.
func.func @long_loops() -> i8 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = arith.constant 7000 : index
  %empty = tensor.empty() : tensor<2000000xi8>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%t = %empty) -> tensor<2000000xi8> {
    %inner = scf.for %j = %c0 to %c1 step %c1 iter_args(%u = %t) -> tensor<2000000xi8> {
      %is_first = arith.cmpi eq, %j, %c0 : index
      %chosen = scf.if %is_first -> tensor<2000000xi8> {
        %put = func.call @put(%u, %i) : (tensor<2000000xi8>, index) -> tensor<2000000xi8>
        scf.yield %put : tensor<2000000xi8>
      } else {
        scf.yield %u : tensor<2000000xi8>
      }
      scf.yield %chosen : tensor<2000000xi8>
    }
    %w:2 = scf.while (%u = %inner, %j = %c0) : (tensor<2000000xi8>, index) -> (tensor<2000000xi8>, index) {
      %goes_on = arith.cmpi eq, %j, %c0 : index
      scf.condition(%goes_on) %u, %j : tensor<2000000xi8>, index
    } do {
    ^bb0(%u: tensor<2000000xi8>, %j: index):
      %one = tensor.extract_slice %u[%i] [1] [1] : tensor<2000000xi8> to tensor<1xi8>
      %put = tensor.insert_slice %one into %u[%n] [1] [1] : tensor<1xi8> into tensor<2000000xi8>
      scf.yield %put, %c1 : tensor<2000000xi8>, index
    }
    scf.yield %w#0 : tensor<2000000xi8>
  }
  %last = tensor.extract %r[%n] : tensor<2000000xi8>
  return %last : i8
}

func.func @outside(%t: tensor<2xi32>) -> i32 {
  %c2 = arith.constant 2 : index
  %r = tensor.extract %t[%c2] : tensor<2xi32>
  return %r : i32
}

func.func @slice_outside(%t: tensor<2xi32>) -> tensor<2xi32> {
  %c1 = arith.constant 1 : index
  %r = tensor.extract_slice %t[%c1] [2] [1] : tensor<2xi32> to tensor<2xi32>
  return %r : tensor<2xi32>
}

func.func @wrong_cast(%t: tensor<2xi32>) -> tensor<3xi32> {
  %open = tensor.cast %t : tensor<2xi32> to tensor<?xi32>
  %r = tensor.cast %open : tensor<?xi32> to tensor<3xi32>
  return %r : tensor<3xi32>
}

func.func @branches_on_empty() {
  %empty = tensor.empty() : tensor<i1>
  %condition = tensor.extract %empty[] : tensor<i1>
  scf.if %condition {
  }
  return
}

func.func @threads_overlap(%t: tensor<3xi32>, %part: tensor<2xi32>) -> tensor<3xi32> {
  %r = scf.forall (%i) in (2) shared_outs(%o = %t) -> (tensor<3xi32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [2] [1] : tensor<2xi32> into tensor<3xi32>
    }
  }
  return %r : tensor<3xi32>
}

func.func @after_dealloc(%t: tensor<i32>) -> i32 {
  %copy = bufferization.alloc_tensor() copy(%t) : tensor<i32>
  bufferization.dealloc_tensor %copy : tensor<i32>
  %r = tensor.extract %copy[] : tensor<i32>
  return %r : i32
}
