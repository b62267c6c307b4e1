// RUN: backview %s --canonicalize

!line = memref<?xf32, strided<[?], offset: ?>>
!plane = memref<?x?xf32, strided<[?, ?], offset: ?>>

func.func @constants(%m: memref<6x10xf32>, %n: index) -> (!plane, !line) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %box = memref.subview %m[%c1, %c2] [%c2, %n] [%c2, %c1] : memref<6x10xf32> to !plane
  %column = memref.subview %m[%c1, %c2] [%c2, 1] [%n, 1] : memref<6x10xf32> to !line
  return %box, %column : !plane, !line
}

// Each of these would not verify with all its constants written in.
func.func @constants_that_stay(%m: memref<6xf32>) -> (!line, !line, !line, !line) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %minus = arith.constant -2 : index
  %starts_outside = memref.subview %m[%c6] [%c2] [%c2] : memref<6xf32> to !line
  %ends_outside = memref.subview %m[%c2] [%c6] [%c2] : memref<6xf32> to !line
  %negative = memref.subview %m[%minus] [%minus] [%minus] : memref<6xf32> to !line
  %standing = memref.subview %m[%c2] [%c2] [%c0] : memref<6xf32> to !line
  return %starts_outside, %ends_outside, %negative, %standing : !line, !line, !line, !line
}

func.func @of_casts(%known: memref<6x10xf32>, %unknown: !plane) -> (memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>) {
  %forgets = memref.cast %known : memref<6x10xf32> to !plane
  %column = memref.subview %forgets[1, 2] [4, 1] [1, 1] : !plane to memref<4xf32, strided<[?], offset: ?>>
  %learns = memref.cast %unknown : !plane to memref<6x10xf32>
  %row = memref.subview %learns[0, 0] [1, 4] [1, 1] : memref<6x10xf32> to memref<4xf32>
  return %column, %row : memref<4xf32, strided<[?], offset: ?>>, memref<4xf32>
}

func.func @everything(%m: memref<1x4xf32>, %line: !line, %n: index)
    -> (memref<1x4xf32>, memref<1x4xf32, strided<[4, 1]>>, memref<4xf32>, !line, !line) {
  %same = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<1x4xf32> to memref<1x4xf32>
  %spelt = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<1x4xf32> to memref<1x4xf32, strided<[4, 1]>>
  %reduced = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<1x4xf32> to memref<4xf32>
  %part = memref.subview %line[3] [%n] [1] : !line to !line
  %all_of_part = memref.subview %part[0] [%n] [1] : !line to !line
  %shifted = memref.subview %part[1] [%n] [1] : !line to !line
  return %same, %spelt, %reduced, %all_of_part, %shifted
    : memref<1x4xf32>, memref<1x4xf32, strided<[4, 1]>>, memref<4xf32>, !line, !line
}

func.func @tensor_slices(%t: tensor<6x10xf32>, %part: tensor<?xf32>, %n: index) -> (tensor<?xf32>, tensor<6x10xf32>) {
  %c3 = arith.constant 3 : index
  %read = tensor.extract_slice %t[%c3, %n] [1, %c3] [1, 1] : tensor<6x10xf32> to tensor<?xf32>
  %written = tensor.insert_slice %part into %t[%c3, %n] [1, %c3] [1, 1] : tensor<?xf32> into tensor<6x10xf32>
  return %read, %written : tensor<?xf32>, tensor<6x10xf32>
}

func.func @parallel_slices(%t: tensor<6xf32>, %part: tensor<?xf32>) -> tensor<6xf32> {
  %c3 = arith.constant 3 : index
  %whole = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<6xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [%c3] [2] : tensor<?xf32> into tensor<6xf32>
    }
  }
  return %whole : tensor<6xf32>
}
