// RUN: backview %s --dialect=inputs/ShopOps.td --cse --loop-invariant-code-motion --canonicalize --keep-names
// DIFFERS: MLIR needs a C++ build for the dialect.

func.func @known(%x: i32, %y: i32, %shelf: !shop.shelf<i32>) {
  %one = arith.constant 1 : i32
  %dead = shop.change %x, %y : i32
  %unread = shop.look %shelf : !shop.shelf<i32>
  shop.day {
    %hoisted = shop.total %one, %x : i32
    %merged = shop.total %one, %x : i32
    %first = shop.look %shelf : !shop.shelf<i32>
    shop.put %merged on %shelf[] : <i32>
    %again = shop.look %shelf : !shop.shelf<i32>
    %left = shop.change %first, %again : i32
    shop.ring %left
    shop.ring %hoisted
  }
  return
}

// What only C++ knows makes no op safer.
func.func @unknown(%x: i32, %vault: !shop.vault<7 turns>) {
  %kept = shop.count %x, %vault : i32, !shop.vault<7 turns>
  shop.day {
    %stays = shop.share %x
    shop.ring %stays
  }
  shop.sale until noon {
    shop.close
  }
  return
}
