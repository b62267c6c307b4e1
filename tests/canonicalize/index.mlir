// RUN: backview %s --canonicalize

// A quotient of 2^32 + 2 depends on the width of an index, and so stays.
func.func @constants() -> (index, index, index, i1, index) {
  %two = index.constant 2
  %minus = index.constant -7
  %large = index.constant 4294967298
  %byte = arith.constant -1 : i8
  %0 = index.floordivs %minus, %two
  %1 = index.add %large, %two
  %2 = index.divu %large, %two
  %3 = index.cmp slt(%minus, %two)
  %4 = index.castu %byte : i8 to index
  return %0, %1, %2, %3, %4 : index, index, index, i1, index
}

func.func @identities(%x: index) -> (index, index, index, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %0 = index.add %zero, %x
  %1 = index.mul %x, %one
  %2 = index.mul %x, %zero
  %3 = index.cmp sle(%x, %x)
  return %0, %1, %2, %3 : index, index, index, i1
}

func.func @comparisons(%x: index, %y: index) -> (i1, i1, i1) {
  %zero = index.constant 0
  %one = index.constant 1
  %positive = index.maxs %x, %one
  %0 = index.cmp sgt(%positive, %zero)
  %1 = index.cmp sgt(%positive, %one)
  %difference = index.sub %x, %y
  %2 = index.cmp eq(%difference, %zero)
  return %0, %1, %2 : i1, i1, i1
}

func.func @gathered(%x: index) -> index {
  %two = index.constant 2
  %three = index.constant 3
  %0 = index.mul %x, %two
  %1 = index.mul %0, %three
  return %1 : index
}
