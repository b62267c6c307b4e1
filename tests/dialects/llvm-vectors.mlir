// RUN: backview %s
// RUN: backview %s --execute=reductions
// RUN: backview %s --execute=moves
// RUN: backview %s --execute=accesses

func.func @reductions() {
  %n = llvm.mlir.constant(dense<[3, -2, 7, 6]> : vector<4xi32>) : vector<4xi32>
  %x = llvm.mlir.constant(dense<[1.5, -2.0, 4.0, 0.5]> : vector<4xf32>) : vector<4xf32>
  %gap = llvm.mlir.constant(dense<[1.5, 0x7FC00000, 4.0, 0.5]> : vector<4xf32>) : vector<4xf32>
  %start = llvm.mlir.constant(10.0 : f32) : f32
  %i0 = "llvm.intr.vector.reduce.add"(%n) : (vector<4xi32>) -> i32
  vector.print %i0 : i32
  %i1 = "llvm.intr.vector.reduce.mul"(%n) : (vector<4xi32>) -> i32
  vector.print %i1 : i32
  %i2 = "llvm.intr.vector.reduce.and"(%n) : (vector<4xi32>) -> i32
  vector.print %i2 : i32
  %i3 = "llvm.intr.vector.reduce.or"(%n) : (vector<4xi32>) -> i32
  vector.print %i3 : i32
  %i4 = "llvm.intr.vector.reduce.xor"(%n) : (vector<4xi32>) -> i32
  vector.print %i4 : i32
  %i5 = "llvm.intr.vector.reduce.smax"(%n) : (vector<4xi32>) -> i32
  vector.print %i5 : i32
  %i6 = "llvm.intr.vector.reduce.smin"(%n) : (vector<4xi32>) -> i32
  vector.print %i6 : i32
  %i7 = "llvm.intr.vector.reduce.umax"(%n) : (vector<4xi32>) -> i32
  vector.print %i7 : i32
  %i8 = "llvm.intr.vector.reduce.umin"(%n) : (vector<4xi32>) -> i32
  vector.print %i8 : i32
  %f0 = "llvm.intr.vector.reduce.fadd"(%start, %x) : (f32, vector<4xf32>) -> f32
  vector.print %f0 : f32
  %f1 = "llvm.intr.vector.reduce.fmul"(%start, %x) : (f32, vector<4xf32>) -> f32
  vector.print %f1 : f32
  %g0 = llvm.intr.vector.reduce.fmax(%gap) : (vector<4xf32>) -> f32
  vector.print %g0 : f32
  %g1 = llvm.intr.vector.reduce.fmin(%gap) : (vector<4xf32>) -> f32
  vector.print %g1 : f32
  %g2 = llvm.intr.vector.reduce.fmaximum(%gap) : (vector<4xf32>) -> f32
  vector.print %g2 : f32
  %g3 = llvm.intr.vector.reduce.fminimum(%gap) : (vector<4xf32>) -> f32
  vector.print %g3 : f32
  return
}

func.func @moves() {
  %vscale = "llvm.intr.vscale"() : () -> i64
  vector.print %vscale : i64
  %0 = llvm.intr.stepvector : vector<[6]xi32>
  %1 = llvm.intr.vector.extract %0[3] : vector<3xi32> from vector<[6]xi32>
  %2 = llvm.intr.vector.insert %1, %0[0] : vector<3xi32> into vector<[6]xi32>
  vector.print %2 : vector<[6]xi32>
  %tens = llvm.mlir.constant(dense<[10, 20, 30]> : vector<3xi32>) : vector<3xi32>
  %3 = "llvm.intr.vector.interleave2"(%1, %tens) : (vector<3xi32>, vector<3xi32>) -> vector<6xi32>
  vector.print %3 : vector<6xi32>
  %4 = "llvm.intr.vector.deinterleave2"(%3) : (vector<6xi32>) -> !llvm.struct<(vector<3xi32>, vector<3xi32>)>
  %odd = llvm.extractvalue %4[1] : !llvm.struct<(vector<3xi32>, vector<3xi32>)>
  vector.print %odd : vector<3xi32>
  %5 = llvm.intr.matrix.transpose %3 {rows = 2 : i32, columns = 3 : i32} : vector<6xi32> into vector<6xi32>
  vector.print %5 : vector<6xi32>
  %6 = llvm.intr.matrix.multiply %3, %tens {lhs_rows = 2 : i32, lhs_columns = 3 : i32, rhs_columns = 1 : i32}
      : (vector<6xi32>, vector<3xi32>) -> vector<2xi32>
  vector.print %6 : vector<2xi32>
  return
}

func.func @accesses() {
  %c4 = llvm.mlir.constant(4 : i64) : i64
  %p = llvm.alloca %c4 x i32 : (i64) -> !llvm.ptr
  %v = llvm.mlir.constant(dense<[1, 2, 3, 4]> : vector<4xi32>) : vector<4xi32>
  %old = llvm.mlir.constant(dense<9> : vector<4xi32>) : vector<4xi32>
  %mask = llvm.mlir.constant(dense<[false, true, false, true]> : vector<4xi1>) : vector<4xi1>
  %at = llvm.mlir.constant(dense<[100, 2, 100, 0]> : vector<4xi32>) : vector<4xi32>
  %each = llvm.getelementptr %p[%at] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, i32
  llvm.store %v, %p {alignment = 4 : i64} : vector<4xi32>, !llvm.ptr
  %0 = llvm.intr.masked.load %p, %mask, %old {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  vector.print %0 : vector<4xi32>
  %1 = llvm.intr.masked.gather %each, %mask, %old {alignment = 4 : i32}
      : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  vector.print %1 : vector<4xi32>
  %2 = "llvm.intr.masked.expandload"(%p, %mask, %old) : (!llvm.ptr, vector<4xi1>, vector<4xi32>) -> vector<4xi32>
  vector.print %2 : vector<4xi32>
  llvm.intr.masked.store %old, %p, %mask {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into !llvm.ptr
  llvm.intr.masked.scatter %v, %each, %mask {alignment = 4 : i32} : vector<4xi32>, vector<4xi1> into vector<4x!llvm.ptr>
  %3 = llvm.load %p {alignment = 4 : i64} : !llvm.ptr -> vector<4xi32>
  vector.print %3 : vector<4xi32>
  "llvm.intr.masked.compressstore"(%v, %p, %mask) : (vector<4xi32>, !llvm.ptr, vector<4xi1>) -> ()
  %4 = llvm.load %p {alignment = 4 : i64} : !llvm.ptr -> vector<4xi32>
  vector.print %4 : vector<4xi32>
  return
}
