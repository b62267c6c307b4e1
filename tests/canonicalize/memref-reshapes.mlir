// RUN: backview %s --canonicalize

func.func @idle(%m: memref<2x3xf32>) -> memref<2x3xf32> {
  %a = memref.collapse_shape %m [[0], [1]] : memref<2x3xf32> into memref<2x3xf32>
  %b = memref.expand_shape %a [[0], [1]] output_shape [2, 3] : memref<2x3xf32> into memref<2x3xf32>
  return %b : memref<2x3xf32>
}

func.func @there_and_back(%one: memref<?x3xf32>, %two: memref<?x?xf32>, %n: index)
    -> (memref<?x3xf32>, memref<?x?xf32>, memref<?x?xf32>) {
  %flat = memref.collapse_shape %one [[0, 1]] : memref<?x3xf32> into memref<?xf32>
  %settled = memref.expand_shape %flat [[0, 1]] output_shape [%n, 3] : memref<?xf32> into memref<?x3xf32>
  %split = memref.expand_shape %two [[0, 1], [2]] output_shape [%n, %n, %n] : memref<?x?xf32> into memref<?x?x?xf32>
  %mirrored = memref.collapse_shape %split [[0, 1], [2]] : memref<?x?x?xf32> into memref<?x?xf32>
  %line = memref.collapse_shape %two [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %unsettled = memref.expand_shape %line [[0, 1]] output_shape [%n, %n] : memref<?xf32> into memref<?x?xf32>
  return %settled, %mirrored, %unsettled : memref<?x3xf32>, memref<?x?xf32>, memref<?x?xf32>
}

func.func @same_way(%m: memref<2x3x5x7xf32>, %line: memref<?xf32>, %n: index) -> (memref<30x7xf32>, memref<?x2x3xf32>) {
  %a = memref.collapse_shape %m [[0], [1, 2], [3]] : memref<2x3x5x7xf32> into memref<2x15x7xf32>
  %b = memref.collapse_shape %a [[0, 1], [2]] : memref<2x15x7xf32> into memref<30x7xf32>
  %c = memref.expand_shape %line [[0, 1]] output_shape [%n, 6] : memref<?xf32> into memref<?x6xf32>
  %d = memref.expand_shape %c [[0], [1, 2]] output_shape [%n, 2, 3] : memref<?x6xf32> into memref<?x2x3xf32>
  return %b, %d : memref<30x7xf32>, memref<?x2x3xf32>
}

func.func @layout_stays(%m: memref<2x3x5xf32, strided<[30, 10, 2]>>) -> memref<30xf32, strided<[2]>> {
  %a = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x5xf32, strided<[30, 10, 2]>> into memref<6x5xf32, strided<[10, 2]>>
  %b = memref.collapse_shape %a [[0, 1]] : memref<6x5xf32, strided<[10, 2]>> into memref<30xf32, strided<[2]>>
  return %b : memref<30xf32, strided<[2]>>
}

func.func @collapse_of_expand(%m: memref<2x3x10xf32>, %line: memref<?xf32>, %a: index, %b: index)
    -> (memref<6x10xf32>, memref<12x5xf32>, memref<?x5xf32>) {
  %split = memref.expand_shape %m [[0], [1], [2, 3]] output_shape [2, 3, 2, 5] : memref<2x3x10xf32> into memref<2x3x2x5xf32>
  %fewer = memref.collapse_shape %split [[0, 1], [2, 3]] : memref<2x3x2x5xf32> into memref<6x10xf32>
  %crossed = memref.collapse_shape %split [[0, 1, 2], [3]] : memref<2x3x2x5xf32> into memref<12x5xf32>
  %many = memref.expand_shape %line [[0, 1, 2, 3]] output_shape [%a, %b, 4, 5] : memref<?xf32> into memref<?x?x4x5xf32>
  %more = memref.collapse_shape %many [[0, 1, 2], [3]] : memref<?x?x4x5xf32> into memref<?x5xf32>
  return %fewer, %crossed, %more : memref<6x10xf32>, memref<12x5xf32>, memref<?x5xf32>
}

func.func @expand_of_collapse(%m: memref<2x1x3x10xf32>, %d: memref<?x2x3xf32>, %n: index)
    -> (memref<2x30xf32>, memref<4x15xf32>, memref<2x1x3x2x5xf32>, memref<?x6xf32>, memref<6x?xf32>) {
  %flat = memref.collapse_shape %m [[0, 1, 2, 3]] : memref<2x1x3x10xf32> into memref<60xf32>
  %fewer = memref.expand_shape %flat [[0, 1]] output_shape [2, 30] : memref<60xf32> into memref<2x30xf32>
  %crossed = memref.expand_shape %flat [[0, 1]] output_shape [4, 15] : memref<60xf32> into memref<4x15xf32>
  %more = memref.expand_shape %flat [[0, 1, 2, 3, 4]] output_shape [2, 1, 3, 2, 5] : memref<60xf32> into memref<2x1x3x2x5xf32>
  %line = memref.collapse_shape %d [[0, 1, 2]] : memref<?x2x3xf32> into memref<?xf32>
  %rows = memref.expand_shape %line [[0, 1]] output_shape [%n, 6] : memref<?xf32> into memref<?x6xf32>
  %columns = memref.expand_shape %line [[0, 1]] output_shape [6, %n] : memref<?xf32> into memref<6x?xf32>
  return %fewer, %crossed, %more, %rows, %columns
    : memref<2x30xf32>, memref<4x15xf32>, memref<2x1x3x2x5xf32>, memref<?x6xf32>, memref<6x?xf32>
}

func.func @of_casts(%m: memref<4x6xf32>, %d: memref<4x?xf32>, %n: index)
    -> (memref<?xf32>, memref<?xf32>, memref<?x2x6xf32>, memref<?x2x6xf32>, memref<24xf32>) {
  %c2 = arith.constant 2 : index
  %vague = memref.cast %m : memref<4x6xf32> to memref<?x6xf32>
  %sharper = memref.collapse_shape %vague [[0, 1]] : memref<?x6xf32> into memref<?xf32>
  %vaguer = memref.cast %d : memref<4x?xf32> to memref<?x?xf32>
  %same_type = memref.collapse_shape %vaguer [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %constant = memref.expand_shape %vague [[0, 1], [2]] output_shape [%c2, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
  %unknown = memref.expand_shape %vague [[0, 1], [2]] output_shape [%n, 2, 6] : memref<?x6xf32> into memref<?x2x6xf32>
  %learns = memref.cast %d : memref<4x?xf32> to memref<4x6xf32>
  %stays = memref.collapse_shape %learns [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  return %sharper, %same_type, %constant, %unknown, %stays
    : memref<?xf32>, memref<?xf32>, memref<?x2x6xf32>, memref<?x2x6xf32>, memref<24xf32>
}

func.func @transposes(%m: memref<2x3x4xf32>) -> (memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>) {
  %turned = memref.transpose %m (i, j, k) -> (j, k, i) : memref<2x3x4xf32> to memref<3x4x2xf32, strided<[4, 1, 12]>>
  %swapped = memref.transpose %turned (i, j, k) -> (i, k, j)
    : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<3x2x4xf32, strided<[4, 12, 1]>>
  %back = memref.transpose %turned (i, j, k) -> (k, i, j) : memref<3x4x2xf32, strided<[4, 1, 12]>> to memref<2x3x4xf32>
  return %swapped, %back : memref<3x2x4xf32, strided<[4, 12, 1]>>, memref<2x3x4xf32>
}
