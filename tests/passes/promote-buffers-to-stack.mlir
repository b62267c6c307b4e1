// RUN: backview %s --promote-buffers-to-stack
// RUN: backview %s --promote-buffers-to-stack="max-alloc-size-in-bytes=2048 max-rank-of-allocated-memref=2"

func.func @sizes(%any: memref<*xf32>, %n: index) {
  %fits = memref.alloc() {alignment = 64, test.note} : memref<16x16xf32>
  %too_large = memref.alloc() : memref<257xf32>
  %bits = memref.alloc() : memref<8192xi1>
  %padded = memref.alloc() : memref<65xvector<3xf32>>
  %pairs = memref.alloc() : memref<65xcomplex<f64>>
  %unknown = memref.alloc(%n) : memref<?xf32>
  %rank = memref.rank %any : memref<*xf32>
  %by_rank = memref.alloc(%rank) : memref<?xindex>
  %by_rank_twice = memref.alloc(%rank, %rank) : memref<?x?xindex>
  return
}

func.func private @reads(%m: memref<2xf32>) -> f32 {
  %x = affine.load %m[0] : memref<2xf32>
  return %x : f32
}

func.func @lifetimes(%c: i1, %n: index) -> memref<?xf32> {
  %freed = memref.alloc() : memref<1xf32>
  memref.dealloc %freed : memref<1xf32>
  %lent = memref.alloc() : memref<2xf32>
  %x = call @reads(%lent) : (memref<2xf32>) -> f32
  %chosen = scf.if %c -> memref<2xf32> {
    %in_branch = memref.alloc() : memref<2xf32>
    scf.yield %in_branch : memref<2xf32>
  } else {
    scf.yield %lent : memref<2xf32>
  }
  %last = scf.for %i = %n to %n step %n iter_args(%previous = %lent) -> memref<2xf32> {
    %carried = memref.alloc() : memref<2xf32>
    scf.yield %carried : memref<2xf32>
  }
  scf.while : () -> () {
    %piles_up = memref.alloc() : memref<4xf32>
    scf.condition(%c)
  } do {
    scf.yield
  }
  %returned = memref.alloc() : memref<5xf32>
  %view = memref.cast %returned : memref<5xf32> to memref<?xf32>
  return %view : memref<?xf32>
}
