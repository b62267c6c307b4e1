func.func @f(%c: i1) {
  cf.cond_br %c weights([1, 4294967296]), ^end, ^end
^end:
  return
}
