// RUN: backview %s

func.func @poison() {
  %0 = ub.poison : i32
  %1 = ub.poison {note} <#ub.poison> : memref<?xf32>
  ub.unreachable {note}
}
