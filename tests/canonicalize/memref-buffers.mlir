// RUN: backview %s --canonicalize

func.func private @use(memref<?x?xf32>)

func.func @constant_sizes(%n: index) {
  %three = arith.constant 3 : index
  %negative = arith.constant -3 : index
  %heap = memref.alloc(%three, %n) {alignment = 16} : memref<?x?xf32>
  %stack = memref.alloca(%three, %three) : memref<?x?xf32>
  %stays = memref.alloc(%negative, %n) : memref<?x?xf32>
  call @use(%heap) : (memref<?x?xf32>) -> ()
  call @use(%stack) : (memref<?x?xf32>) -> ()
  call @use(%stays) : (memref<?x?xf32>) -> ()
  return
}

func.func @unread(%x: f32, %i: index, %old: memref<2xf32>, %slot: memref<memref<2xf32>>) -> f32 {
  %heap = memref.alloc() : memref<2xf32>
  memref.store %x, %heap[%i] : memref<2xf32>
  memref.dealloc %heap : memref<2xf32>
  %stack = memref.alloca() : memref<2xf32>
  memref.store %x, %stack[%i] : memref<2xf32>
  %moved = memref.realloc %old : memref<2xf32> to memref<4xf32>
  memref.store %x, %moved[%i] : memref<4xf32>

  %stored = memref.alloc() : memref<2xf32>
  memref.store %stored, %slot[] : memref<memref<2xf32>>
  %read = memref.alloca() : memref<2xf32>
  memref.store %x, %read[%i] : memref<2xf32>
  %y = memref.load %read[%i] : memref<2xf32>
  return %y : f32
}

func.func @scope_without_buffers(%x: f32) -> f32 {
  %y = memref.alloca_scope -> f32 {
    %square = arith.mulf %x, %x : f32
    memref.alloca_scope.return %square : f32
  }
  %z = arith.addf %y, %x : f32
  return %z : f32
}

func.func @only_the_last_scope_goes(%n: index) {
  memref.alloca_scope {
    %first = memref.alloca(%n, %n) : memref<?x?xf32>
    func.call @use(%first) : (memref<?x?xf32>) -> ()
  }
  memref.alloca_scope {
    %last = memref.alloca(%n, %n) : memref<?x?xf32>
    func.call @use(%last) : (memref<?x?xf32>) -> ()
  }
  return
}

func.func @hoisted_if_sized_outside(%n: index, %c: i1) {
  scf.if %c {
    memref.alloca_scope {
      %outside = memref.alloca(%n, %n) : memref<?x?xf32>
      %twice = arith.addi %n, %n : index
      %inside = memref.alloca(%n, %twice) : memref<?x?xf32>
      func.call @use(%outside) : (memref<?x?xf32>) -> ()
      func.call @use(%inside) : (memref<?x?xf32>) -> ()
    }
  }
  return
}

func.func @not_hoisted_past_later_work(%n: index, %c: i1, %m: memref<?x?xf32>) {
  scf.if %c {
    memref.alloca_scope {
      %buffer = memref.alloca(%n, %n) : memref<?x?xf32>
      func.call @use(%buffer) : (memref<?x?xf32>) -> ()
    }
  }
  call @use(%m) : (memref<?x?xf32>) -> ()
  return
}

func.func @sizes(%m: memref<9x?x?xf32>, %bytes: memref<?xi8>, %any: memref<*xf32>, %a: index, %b: index)
    -> (index, index, index, index, index, index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c5 = arith.constant 5 : index
  %static = memref.dim %m, %c0 : memref<9x?x?xf32>
  %unknown = memref.dim %m, %c1 : memref<9x?x?xf32>
  %beyond = memref.dim %m, %c5 : memref<9x?x?xf32>
  %heap = memref.alloc(%a, %b) : memref<?x?xf32>
  %of_alloc = memref.dim %heap, %c1 : memref<?x?xf32>
  %view = memref.view %bytes[%a][%b] : memref<?xi8> to memref<2x?xf32>
  %of_view = memref.dim %view, %c1 : memref<2x?xf32>
  %plane = memref.subview %m[0, 0, 0] [1, %a, %b] [1, 1, 1] : memref<9x?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  %of_subview = memref.dim %plane, %c0 : memref<?x?xf32, strided<[?, 1]>>
  %vague = memref.cast %m : memref<9x?x?xf32> to memref<?x?x?xf32>
  %of_cast = memref.dim %vague, %c0 : memref<?x?x?xf32>
  %somewhere = memref.dim %vague, %a : memref<?x?x?xf32>
  %rank = memref.rank %m : memref<9x?x?xf32>
  %no_rank = memref.rank %any : memref<*xf32>
  return %static, %unknown, %beyond, %of_alloc, %of_view, %of_subview, %of_cast, %somewhere, %rank, %no_rank
    : index, index, index, index, index, index, index, index, index, index
}

func.func @size_of_reshape(%m: memref<*xf32>, %shape: memref<?xi32>, %i: index, %k: i32) -> (index, index) {
  %reshaped = memref.reshape %m(%shape) : (memref<*xf32>, memref<?xi32>) -> memref<*xf32>
  memref.store %k, %shape[%i] : memref<?xi32>
  %loaded = memref.dim %reshaped, %i : memref<*xf32>
  %later = arith.addi %i, %i : index
  %stays = memref.dim %reshaped, %later : memref<*xf32>
  return %loaded, %stays : index, index
}

func.func @metadata(%m: memref<7x?xf32>) -> (index, index, index, index, index) {
  %vague = memref.cast %m : memref<7x?xf32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %vague
    : memref<?x?xf32, strided<[?, ?], offset: ?>> -> memref<f32>, index, index, index, index, index
  return %offset, %sizes#0, %sizes#1, %strides#0, %strides#1 : index, index, index, index, index
}

func.func @alignments(%m: memref<4xf32>) -> memref<4xf32> {
  %once = memref.assume_alignment %m, 8 : memref<4xf32>
  %twice = memref.assume_alignment %once, 8 : memref<4xf32>
  %more = memref.assume_alignment %twice, 16 : memref<4xf32>
  return %more : memref<4xf32>
}
