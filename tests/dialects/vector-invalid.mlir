// RUN: backview %s --split-input-file --verify-diagnostics

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @below {{has the index 2 in a dimension of size 2}}
  %0 = vector.extract %v[2] : vector<4xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @below {{must give `vector<4xf32>`}}
  %0 = vector.extract %v[0] : vector<2xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %x: f32) {
  // expected-error @below {{needs `vector<4xf32>` for this position}}
  %0 = vector.insert %x, %v[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{has 1 element, but}}
  %0 = vector.from_elements %x : vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<[8]xf32>) {
  // expected-error @below {{a multiple of 4}}
  %0 = vector.scalable.extract %v[3] : vector<4xf32> from vector<[8]xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @below {{may only add dimensions in front}}
  %0 = vector.broadcast %v : vector<2xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{needs one element type}}
  %0 = vector.broadcast %x : i32 to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @below {{must keep the number of elements}}
  %0 = vector.shape_cast %v : vector<2x4xf32> to vector<[8]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{must keep the rows and the bits}}
  %0 = vector.bitcast %v : vector<4xf32> to vector<4xi16>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @below {{needs each dimension}}
  %0 = vector.transpose %v, [1, 1] : vector<2x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  // expected-error @below {{picks number 4 of 4}}
  %0 = vector.shuffle %v, %v [4] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  // expected-error @below {{must halve each row}}
  %0:2 = vector.deinterleave %v : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{takes 2 elements from index 3 on}}
  %0 = vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %p: vector<2xf32>) {
  // expected-error @below {{each of them 1}}
  %0 = vector.insert_strided_slice %p, %v {offsets = [0], strides = [2]} : vector<2xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  // expected-error @below {{cannot combine elements of `f32` with `xor`}}
  %0 = vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %a: vector<4xf32>) {
  // expected-error @below {{must give `vector<2xf32>`}}
  %0 = vector.multi_reduction <add>, %v, %a [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>, %a: vector<4xf32>) {
  // expected-error @below {{needs an initial value of type}}
  %0:2 = vector.scan <add>, %v, %a {inclusive = true, reduction_dim = 1 : i64} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  // expected-error @below {{needs a vector of one dimension}}
  %0 = vector.outerproduct %v, %v : vector<2x4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: vector<3xf32>, %x: f32) {
  // expected-error @below {{gives loop 0 the sizes 2 and 3}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %a, %b, %x : vector<2xf32>, vector<3xf32> into f32
  return
}

// -----

func.func @f(%a: vector<2xf32>) {
  // expected-error @below {{needs a `reduction` loop}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} %a, %a, %a : vector<2xf32>, vector<2xf32> into vector<2xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32, strided<[2]>>, %i: index) {
  // expected-error @below {{needs the last stride}}
  %0 = vector.load %b[%i] : memref<8xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %v: vector<4xi32>, %i: index) {
  // expected-error @below {{cannot find `vector<4xi32>`}}
  vector.store %v, %b[%i] : memref<8xf32>, vector<4xi32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %m: vector<2xi1>, %v: vector<4xf32>, %i: index) {
  // expected-error @below {{needs `mask` in the shape of}}
  vector.maskedstore %b[%i], %m, %v : memref<8xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<2x4xf32>) {
  // expected-error @below {{must keep the sizes}}
  %0 = vector.type_cast %b : memref<2x4xf32> to memref<vector<8xf32>>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %x: f32, %i: index) {
  // expected-error @below {{needs 1 index}}
  %0 = vector.transfer_read %b[%i, %i], %x : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %x: f32, %i: index) {
  // expected-error @below {{needs a `permutation_map`}}
  %0 = vector.transfer_read %b[%i], %x : memref<8xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %x: f32, %i: index) {
  // expected-error @below {{needs 1 flag}}
  %0 = vector.transfer_read %b[%i], %x {in_bounds = [true, true]} : memref<8xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<8xf32>, %v: vector<4xf32>, %i: index) {
  // expected-error @below {{to be a different dimension}}
  vector.transfer_write %v, %b[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @below {{all its sizes must be 0}}
  %0 = vector.constant_mask [0, 2] : vector<2x4xi1>
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{needs 2 sizes}}
  %0 = vector.create_mask %i : vector<2x4xi1>
  return
}

// -----

func.func @f(%m: vector<4xi1>, %v: vector<4xf32>) {
  // expected-error @below {{cannot apply to `arith.negf`}}
  %0 = vector.mask %m { arith.negf %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%m: vector<2xi1>, %v: vector<4xf32>) {
  // expected-error @below {{needs a mask of type `vector<4xi1>`}}
  %0 = vector.mask %m { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @f(%i: index) {
  // expected-error @below {{prints a string}}
  vector.print %i : index str "x"
  return
}

// -----

func.func @f(%n: i32) {
  // expected-error @below {{needs `index` on exactly one side}}
  %0 = index.casts %n : i32 to i64
  return
}
