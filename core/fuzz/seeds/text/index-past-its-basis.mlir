// RUN: backview %s --lower-affine --canonicalize
func.func @f(%index: index, %m: memref<?xindex>) {
  %at:3 = affine.delinearize_index %index into (1, 1, 3) : index, index, index
  %joined = affine.apply affine_map<()[s0, s1] -> (s0 * 3 + s1)>()[%at#1, %at#2]
  memref.store %joined, %m[%joined] : memref<?xindex>
  return
}
