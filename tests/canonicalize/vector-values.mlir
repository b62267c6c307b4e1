// RUN: backview %s --canonicalize

func.func @idle(%v: vector<2x4xf32>) -> vector<2x4xf32> {
  %0 = vector.shuffle %v, %v [2, 3] : vector<2x4xf32>, vector<2x4xf32>
  %1 = vector.transpose %0, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %2 = vector.transpose %1, [1, 0] : vector<4x2xf32> to vector<2x4xf32>
  %3 = vector.bitcast %2 : vector<2x4xf32> to vector<2x8xi16>
  %4 = vector.bitcast %3 : vector<2x8xi16> to vector<2x4xf32>
  return %4 : vector<2x4xf32>
}

func.func @constants() -> (i32, vector<2x2xi32>, vector<1xi32>) {
  %one = arith.constant 1 : index
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %bytes = arith.constant dense<1> : vector<4xi8>
  %0 = vector.extract %m[%one, 2] : i32 from vector<2x3xi32>
  %1 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  %2 = vector.bitcast %bytes : vector<4xi8> to vector<1xi32>
  return %0, %1, %2 : i32, vector<2x2xi32>, vector<1xi32>
}

func.func @poison(%v: vector<2x4xf32>) -> vector<3x4xf32> {
  %0 = vector.extract %v[-1] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.broadcast %0 : vector<4xf32> to vector<3x4xf32>
  return %1 : vector<3x4xf32>
}

func.func @extractions(%v: vector<2x3x4xf32>, %r: vector<4xf32>, %i: index) -> (f32, f32, f32, vector<4xf32>, f32) {
  %a = vector.extract %v[1] : vector<3x4xf32> from vector<2x3x4xf32>
  %0 = vector.extract %a[2, 3] : f32 from vector<3x4xf32>
  %b = vector.insert %r, %v[0, 1] : vector<4xf32> into vector<2x3x4xf32>
  %1 = vector.extract %b[0, 1, 2] : f32 from vector<2x3x4xf32>
  %c = vector.broadcast %r : vector<4xf32> to vector<3x4xf32>
  %2 = vector.extract %c[1, %i] : f32 from vector<3x4xf32>
  %d = vector.transpose %v, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %3 = vector.extract %d[2, 1] : vector<4xf32> from vector<3x2x4xf32>
  %e = vector.insert_strided_slice %r, %v {offsets = [1, 1, 0], strides = [1]} : vector<4xf32> into vector<2x3x4xf32>
  %4 = vector.extract %e[1, 1, 3] : f32 from vector<2x3x4xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, vector<4xf32>, f32
}

func.func @parts(%v: vector<3x4xf32>, %x: f32) -> (vector<4xf32>, vector<12xf32>) {
  %a = vector.broadcast %x : f32 to vector<3x4xf32>
  %0 = vector.extract %a[1] : vector<4xf32> from vector<3x4xf32>
  %b = vector.shape_cast %v : vector<3x4xf32> to vector<1x12xf32>
  %1 = vector.extract %b[0] : vector<12xf32> from vector<1x12xf32>
  return %0, %1 : vector<4xf32>, vector<12xf32>
}

func.func @insertions(%v: vector<2xf32>, %u: vector<1x2xf32>, %x: f32, %y: f32, %i: index)
    -> (vector<2xf32>, vector<1x2xf32>, vector<2xf32>) {
  %a = vector.insert %x, %v[%i] : f32 into vector<2xf32>
  %0 = vector.insert %y, %a[%i] : f32 into vector<2xf32>
  %1 = vector.insert %v, %u[0] : vector<2xf32> into vector<1x2xf32>
  %b = vector.insert %x, %v[1] : f32 into vector<2xf32>
  %2 = vector.insert %y, %b[0] : f32 into vector<2xf32>
  return %0, %1, %2 : vector<2xf32>, vector<1x2xf32>, vector<2xf32>
}

func.func @given_elements(%x: f32, %y: f32) -> (f32, vector<2xf32>, vector<3xf32>) {
  %m = vector.from_elements %x, %y, %y, %x : vector<2x2xf32>
  %0 = vector.extract %m[1, 0] : f32 from vector<2x2xf32>
  %1 = vector.extract %m[1] : vector<2xf32> from vector<2x2xf32>
  %2 = vector.from_elements %x, %x, %x : vector<3xf32>
  return %0, %1, %2 : f32, vector<2xf32>, vector<3xf32>
}

func.func @taken_apart(%v: vector<2xf32>, %m: vector<3x2xf32>) -> (vector<2xf32>, vector<2x1xf32>, f32) {
  %a:2 = vector.to_elements %v : vector<2xf32>
  %0 = vector.from_elements %a#0, %a#1 : vector<2xf32>
  %b = vector.extract %m[1, 0] : f32 from vector<3x2xf32>
  %c = vector.extract %m[1, 1] : f32 from vector<3x2xf32>
  %1 = vector.from_elements %b, %c : vector<2x1xf32>
  %d = vector.broadcast %v : vector<2xf32> to vector<2x2xf32>
  %e:4 = vector.to_elements %d : vector<2x2xf32>
  return %0, %1, %e#3 : vector<2xf32>, vector<2x1xf32>, f32
}

func.func @broadcasts(%v: vector<4xf32>, %x: f32) -> (vector<6x4xf32>, vector<3x2x4xf32>, vector<2x4xf32>, vector<3xf32>) {
  %a = vector.broadcast %v : vector<4xf32> to vector<3x4xf32>
  %b = vector.broadcast %a : vector<3x4xf32> to vector<2x3x4xf32>
  %0 = vector.shape_cast %b : vector<2x3x4xf32> to vector<6x4xf32>
  %1 = vector.transpose %b, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %c = vector.shape_cast %v : vector<4xf32> to vector<1x4xf32>
  %2 = vector.broadcast %c : vector<1x4xf32> to vector<2x4xf32>
  %d = vector.broadcast %x : f32 to vector<2xf32>
  %3 = vector.shuffle %d, %d [3, 0, 1] : vector<2xf32>, vector<2xf32>
  return %0, %1, %2, %3 : vector<6x4xf32>, vector<3x2x4xf32>, vector<2x4xf32>, vector<3xf32>
}

func.func @unit_dimensions(%v: vector<1x4xf32>, %m: vector<2x2xf32>) -> (vector<2x2xf32>, vector<4x1xf32>) {
  %a = vector.transpose %v, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  %0 = vector.shape_cast %a : vector<4x1xf32> to vector<2x2xf32>
  %b = vector.shape_cast %m : vector<2x2xf32> to vector<1x4xf32>
  %1 = vector.transpose %b, [1, 0] : vector<1x4xf32> to vector<4x1xf32>
  return %0, %1 : vector<2x2xf32>, vector<4x1xf32>
}

func.func @shuffles(%a: vector<2xf32>, %b: vector<2xf32>, %u: vector<f32>) -> (vector<4xf32>, vector<1xf32>) {
  %0 = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xf32>, vector<2xf32>
  %1 = vector.shuffle %u, %u [1] : vector<f32>, vector<f32>
  return %0, %1 : vector<4xf32>, vector<1xf32>
}

func.func @slices(%m: vector<4x4xf32>, %p: vector<3x3xf32>, %r: vector<4xf32>)
    -> (vector<2x2xf32>, vector<2x2xf32>, vector<1x4xf32>, vector<4x4xf32>) {
  %a = vector.insert_strided_slice %p, %m {offsets = [1, 1], strides = [1, 1]} : vector<3x3xf32> into vector<4x4xf32>
  %0 = vector.extract_strided_slice %a {offsets = [2, 1], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %b = vector.broadcast %r : vector<4xf32> to vector<4x4xf32>
  %1 = vector.extract_strided_slice %b {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %2 = vector.extract_strided_slice %m {offsets = [2], sizes = [1], strides = [1]} : vector<4x4xf32> to vector<1x4xf32>
  %c = vector.extract_strided_slice %m {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<4x4xf32> to vector<2x2xf32>
  %3 = vector.insert_strided_slice %c, %m {offsets = [1, 1], strides = [1, 1]} : vector<2x2xf32> into vector<4x4xf32>
  return %0, %1, %2, %3 : vector<2x2xf32>, vector<2x2xf32>, vector<1x4xf32>, vector<4x4xf32>
}

#dot = {
  indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
  iterator_types = ["reduction"]
}

func.func @reductions(%v: vector<1xi32>, %m: vector<4x1xi32>, %r: vector<4xi32>, %x: i32) -> (i32, vector<4xi32>, i32) {
  %zero = arith.constant 0 : i32
  %0 = vector.reduction <maxsi>, %v, %x : vector<1xi32> into i32
  %1 = vector.multi_reduction <mul>, %m, %r [1] : vector<4x1xi32> to vector<4xi32>
  %a = vector.contract #dot %r, %r, %zero : vector<4xi32>, vector<4xi32> into i32
  %2 = arith.addi %x, %a : i32
  return %0, %1, %2 : i32, vector<4xi32>, i32
}
