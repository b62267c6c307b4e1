// RUN: backview %s --run=divisions --arg="-7 : index"
// RUN: backview %s --run=triangle
// RUN: backview %s --run=reductions
// RUN: backview %s --run=coordinates
// RUN: backview %s --run=vectors
// RUN: backview %s --run=matmul
// RUN: backview %s --run=generic

func.func @divisions(%n: index) -> (index, index, index, index, index) {
  %floor = affine.apply affine_map<(n) -> (n floordiv 2)>(%n)
  %ceil = affine.apply affine_map<(n) -> (n ceildiv 2)>(%n)
  %mod = affine.apply affine_map<(n) -> (n mod 3)>(%n)
  %min = affine.min affine_map<(n) -> (n * -2, 5, n + 9)>(%n)
  %max = affine.max affine_map<(n) -> (n * -2, 5, n + 9)>(%n)
  return %floor, %ceil, %mod, %min, %max : index, index, index, index, index
}

func.func @triangle(%m: memref<4x4xi32>) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 4 {
    affine.for %j = max affine_map<(i) -> (i, 1)>(%i) to min affine_map<(i) -> (i + 3, 4)>(%i) {
      affine.if affine_set<(i, j) : (j - i - 1 >= 0, (i + j) mod 2 - 1 == 0)>(%i, %j) {
        affine.store %zero, %m[%i, %j] : memref<4x4xi32>
      }
    }
  }
  return
}

func.func @reductions(%m: memref<2x3xf32>) -> (f32, f32) {
  %r:2 = affine.parallel (%i, %j) = (0, 0) to (2, 3) step (1, 2) reduce ("addf", "mulf") -> (f32, f32) {
    %x = affine.load %m[%i, %j] : memref<2x3xf32>
    affine.yield %x, %x : f32, f32
  }
  return %r#0, %r#1 : f32, f32
}

func.func @coordinates() -> (index, index, index, index) {
  %n = arith.constant -5 : index
  %c:3 = affine.delinearize_index %n into (3, 4) : index, index, index
  %back = affine.linearize_index [%c#0, %c#1, %c#2] by (3, 4) : index
  return %c#0, %c#1, %c#2, %back : index, index, index, index
}

func.func @vectors(%m: memref<2x4xf32>) {
  %v = affine.vector_load %m[0, 1] : memref<2x4xf32>, vector<3xf32>
  %limit = arith.constant dense<3.0> : vector<3xf32>
  %above = arith.cmpf ogt, %v, %limit : vector<3xf32>
  %negated = arith.negf %v : vector<3xf32>
  %r = arith.select %above, %negated, %v : vector<3xi1>, vector<3xf32>
  affine.vector_store %r, %m[1, 0] : memref<2x4xf32>, vector<3xf32>
  return
}

func.func @matmul(%a: memref<2x3xf32>, %b: memref<3x2xf32>) -> memref<2x2xf32> {
  %zero = arith.constant 0.0 : f32
  %r = memref.alloc() : memref<2x2xf32>
  linalg.fill ins(%zero : f32) outs(%r : memref<2x2xf32>)
  linalg.matmul ins(%a, %b : memref<2x3xf32>, memref<3x2xf32>) outs(%r : memref<2x2xf32>)
  return %r : memref<2x2xf32>
}

func.func @generic(%m: memref<?x3xi32>, %sums: memref<?xi32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i)>],
                  iterator_types = ["parallel", "reduction"]}
      ins(%m : memref<?x3xi32>) outs(%sums : memref<?xi32>) {
  ^element(%x: i32, %sum: i32):
    %j = linalg.index 1 : index
    %weight = arith.index_cast %j : index to i32
    %term = arith.muli %x, %weight : i32
    %next = arith.addi %sum, %term : i32
    linalg.yield %next : i32
  }
  return
}
