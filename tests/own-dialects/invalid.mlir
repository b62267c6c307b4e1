// RUN: backview %s --dialect=inputs/ShopOps.td --split-input-file --verify-diagnostics
// DIFFERS: MLIR needs a C++ build for the dialect.

func.func @f(%x: f32) {
  // expected-error @below {{needs its `lhs` to be a signless integer, or a vector or tensor of such, but it is `f32`}}
  %0 = shop.total %x, %x : f32
  return
}

// -----

func.func @f(%goods: tensor<f32>) {
  // expected-error @below {{needs its `goods` to be a tensor of rank 1 or 2 of f32 or i32}}
  %0 = shop.weigh %goods : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%goods: tensor<2xf32>) {
  // expected-error @below {{needs that `goods`, `weights` have one shape}}
  %0 = shop.weigh %goods : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%x: i32, %shelf: !shop.shelf<i32>) {
  // expected-error @below {{needs its `count` to be a number of type i16, at least 1}}
  shop.put %x on %shelf[] count 0 : <i32>
  return
}

// -----

func.func @f(%shelf: !shop.shelf<i32>) {
  // expected-error @below {{the item is the shelf's}}
  %0 = "shop.look"(%shelf) : (!shop.shelf<i32>) -> f32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{needs its `vault` to be a `!shop.vault`, but it is `i32`}}
  %0 = shop.count %x, %x : i32, i32
  return
}

// -----

func.func @f() {
  // expected-error @below {{belongs directly in one of `shop.day` and `shop.sale`}}
  shop.close
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{did you mean `shop.total`?}}
  %0 = shop.totl %x, %x : i32
  return
}

// -----

// expected-error @below {{a whole number that fits `unsigned`}}
func.func private @f(!shop.shelf<i32, -1>)
