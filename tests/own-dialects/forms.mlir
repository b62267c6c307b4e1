// RUN: backview %s --dialect=inputs/ShopOps.td
// RUN: backview %s --dialect=inputs/ShopBase.td --dialect=inputs/ShopOps.td --mlir-print-op-generic
// DIFFERS: MLIR needs a C++ build for the dialect.

func.func @f(%x: i32, %shelf: !shop.shelf<i32>, %wide: !shop.shelf<f32, 20>, %c: i1, %goods: tensor<2x?xi32>) {
  %ticket, %place = shop.queue
  %sum = shop.total %x, %x : i32
  shop.put %sum on %shelf[] : <i32>
  shop.put %sum on %shelf[%place, %place] if %c urgent count 3 care <dry|cold> size large
    {label = #shop.label<"tea", [1, 2] by "us">} : !shop.shelf<i32, 8>
  %seen = shop.look %wide : !shop.shelf<f32, 20>
  %weights = shop.weigh %goods {unit = "g"} : (tensor<2x?xi32>) -> tensor<2x?xf32>
  shop.day {
    shop.ring %x
  }
  shop.leave ^out
^out:
  return
}
