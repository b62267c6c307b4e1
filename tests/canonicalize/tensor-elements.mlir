// RUN: backview %s --canonicalize

func.func @casts(%t: tensor<4x?xi32>, %i: index) -> (tensor<4x?xi32>, tensor<?x3xi32>, tensor<?x?xi32>, tensor<4x?xf32>, i32) {
  %same = tensor.cast %t : tensor<4x?xi32> to tensor<4x?xi32>
  %open = tensor.cast %t : tensor<4x?xi32> to tensor<?x?xi32>
  %other = tensor.cast %open : tensor<?x?xi32> to tensor<?x3xi32>
  // The type in the middle states a size that neither end does.
  %stays = tensor.cast %other : tensor<?x3xi32> to tensor<?x?xi32>
  %unsigned = tensor.bitcast %t : tensor<4x?xi32> to tensor<4x?xui32>
  %float = tensor.bitcast %unsigned : tensor<4x?xui32> to tensor<4x?xf32>
  %element = tensor.extract %open[%i, %i] : tensor<?x?xi32>
  return %same, %other, %stays, %float, %element : tensor<4x?xi32>, tensor<?x3xi32>, tensor<?x?xi32>, tensor<4x?xf32>, i32
}

func.func @idle_bitcast(%t: tensor<4xi32>) -> tensor<4xi32> {
  %r = tensor.bitcast %t : tensor<4xi32> to tensor<4xi32>
  return %r : tensor<4xi32>
}

func.func @static_sizes(%n: index, %t: tensor<8xf32>, %x: f32) -> (tensor<?x?xf32>, tensor<3xf32>, tensor<2xf32>, tensor<?xindex>, tensor<?xf32>) {
  %c4 = arith.constant 4 : index
  %empty = tensor.empty(%c4, %n) : tensor<?x?xf32>
  %vague = tensor.empty(%n) : tensor<?xf32>
  %sharp = tensor.cast %vague : tensor<?xf32> to tensor<3xf32>
  %slice = tensor.extract_slice %t[1] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %pair = tensor.cast %slice : tensor<?xf32> to tensor<2xf32>
  %counted = tensor.generate %c4 {
  ^bb0(%i: index):
    tensor.yield %i : index
  } : tensor<?xindex>
  %open = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %put = tensor.insert %x into %open[%n] : tensor<?xf32>
  return %empty, %sharp, %pair, %counted, %put : tensor<?x?xf32>, tensor<3xf32>, tensor<2xf32>, tensor<?xindex>, tensor<?xf32>
}

func.func @sizes(%t: tensor<4x?xf32>, %n: index, %x: f32, %shape: tensor<2xi32>) -> (index, index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rank = tensor.rank %t : tensor<4x?xf32>
  %open = tensor.cast %t : tensor<4x?xf32> to tensor<?x?xf32>
  %four = tensor.dim %open, %c0 : tensor<?x?xf32>
  %any = tensor.dim %open, %n : tensor<?x?xf32>
  %slice = tensor.extract_slice %t[0, 0] [2, %n] [1, 1] : tensor<4x?xf32> to tensor<2x?xf32>
  %sliced = tensor.dim %slice, %c1 : tensor<2x?xf32>
  %empty = tensor.empty(%n) : tensor<?xf32>
  %given = tensor.dim %empty, %c0 : tensor<?xf32>
  %put = tensor.insert %x into %t[%n, %n] : tensor<4x?xf32>
  %updated = tensor.dim %put, %c1 : tensor<4x?xf32>
  %reshaped = tensor.reshape %t(%shape) : (tensor<4x?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %listed = tensor.dim %reshaped, %c1 : tensor<?x?xf32>
  %stays = tensor.dim %t, %c1 : tensor<4x?xf32>
  return %rank, %four, %any, %sliced, %given, %updated, %listed, %stays : index, index, index, index, index, index, index, index
}

func.func @elements(%t: tensor<4xi32>, %i: index, %x: i32, %y: i32) -> (i32, i32, i32, index, index, i32) {
  %c1 = arith.constant 1 : index
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %known = tensor.extract %table[%c1, %c1] : tensor<2x2xi32>
  %pair = tensor.from_elements %x, %y : tensor<2xi32>
  %second = tensor.extract %pair[%c1] : tensor<2xi32>
  %put = tensor.insert %x into %t[%c1] : tensor<4xi32>
  %back = tensor.extract %put[%c1] : tensor<4xi32>
  %indices = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %index = tensor.extract %indices[%i] : tensor<4xindex>
  %squares = tensor.generate {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<9xindex>
  %generated = tensor.extract %squares[%i] : tensor<9xindex>
  %stays = tensor.extract %put[%i] : tensor<4xi32>
  return %known, %second, %back, %index, %generated, %stays : i32, i32, i32, index, index, i32
}

func.func @constants(%i: index, %at: tensor<2x1xindex>) -> (tensor<2xi32>, tensor<3xi32>, tensor<2xi32>) {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %listed = tensor.from_elements %one, %two : tensor<2xi32>
  %splat = tensor.splat %one : tensor<3xi32>
  %put = tensor.insert %one into %splat[%i] : tensor<3xi32>
  %picked = tensor.gather %splat[%at] gather_dims([0]) : (tensor<3xi32>, tensor<2x1xindex>) -> tensor<2xi32>
  return %listed, %put, %picked : tensor<2xi32>, tensor<3xi32>, tensor<2xi32>
}
