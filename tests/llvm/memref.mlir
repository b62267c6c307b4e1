// RUN: backview %s --finalize-memref-to-llvm

memref.global "private" constant @g : memref<2x3xf32> = dense<1.0> {alignment = 64}
memref.global @u : memref<2xindex> = uninitialized
memref.global @e : memref<i32>
memref.global @s : memref<index, 3> = dense<4>
memref.global @v : memref<2xindex> = dense<[4,5]>
func.func @allocations(%n: index) {
  %a = memref.alloc(%n) {alignment = 64} : memref<4x?x3xf32>
  %b = memref.alloc() : memref<2x3xvector<4xf32>, 1>
  %c = memref.alloca(%n) {alignment = 8} : memref<?xf32>
  %d = memref.alloca() : memref<f32>
  %g = memref.get_global @g : memref<2x3xf32>
  return
}
func.func @accesses(%m: memref<?x4xf32, strided<[?, 2], offset: 3>>, %z: memref<f32>, %i: index, %k: memref<4xi32>, %w: i32) {
  %v = memref.load %m[%i, %i] {nontemporal = true, alignment = 8} : memref<?x4xf32, strided<[?, 2], offset: 3>>
  memref.store %v, %z[] : memref<f32>
  memref.prefetch %k[%i], write, locality<2>, data : memref<4xi32>
  %r = memref.atomic_rmw maxs %w, %k[%i] : (i32, memref<4xi32>) -> i32
  %c0 = arith.constant 0 : index
  %d = memref.dim %m, %c0 : memref<?x4xf32, strided<[?, 2], offset: 3>>
  %e = memref.dim %m, %i : memref<?x4xf32, strided<[?, 2], offset: 3>>
  %al = memref.assume_alignment %m, 16 : memref<?x4xf32, strided<[?, 2], offset: 3>>
  %q:6 = memref.extract_strided_metadata %m : memref<?x4xf32, strided<[?, 2], offset: 3>> -> memref<f32>, index, index, index, index, index
  %x = memref.generic_atomic_rmw %k[%i] : memref<4xi32> {
  ^bb0(%o: i32):
    %y = arith.addi %o, %o : i32
    memref.atomic_yield %y : i32
  }
  %do:2 = memref.distinct_objects %z, %k : memref<f32>, memref<4xi32>
  return
}
func.func @unranked(%m: memref<?xf32>, %u: memref<*xf32>, %i: index) {
  %a = memref.cast %m : memref<?xf32> to memref<*xf32>
  %b = memref.cast %u : memref<*xf32> to memref<?xf32>
  %r = memref.rank %u : memref<*xf32>
  %d = memref.dim %u, %i : memref<*xf32>
  %p = memref.extract_aligned_pointer_as_index %u : memref<*xf32> -> index
  memref.dealloc %u : memref<*xf32>
  %c = memref.reinterpret_cast %u to offset: [%i], sizes: [2, %i], strides: [%i, 1] : memref<*xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %s = memref.memory_space_cast %m : memref<?xf32> to memref<?xf32, 1>
  %t = memref.memory_space_cast %u : memref<*xf32> to memref<*xf32, 1>
  return
}
func.func @copies_and_views(%m: memref<?xf32>, %s: memref<?xf32, strided<[2]>>, %i: index, %t: memref<2x?xf32>, %b: memref<64xi8>) {
  memref.copy %m, %m : memref<?xf32> to memref<?xf32>
  memref.copy %m, %s : memref<?xf32> to memref<?xf32, strided<[2]>>
  %x = memref.transpose %t (i, j) -> (j, i) : memref<2x?xf32> to memref<?x2xf32, strided<[1, ?]>>
  %v = memref.view %b[%i][%i] : memref<64xi8> to memref<2x?x3xf32>
  %r = memref.alloca_scope -> f32 {
    %f = memref.load %m[%i] : memref<?xf32>
    memref.alloca_scope.return %f : f32
  }
  return
}
func.func @reshapes(%m: memref<?xf32>, %s: memref<2xi64>, %d: memref<?xindex>) {
  %a = memref.reshape %m(%s) : (memref<?xf32>, memref<2xi64>) -> memref<?x3xf32>
  %b = memref.reshape %m(%d) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  return
}
