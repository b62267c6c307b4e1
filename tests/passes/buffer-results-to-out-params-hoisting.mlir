// RUN: backview %s --buffer-results-to-out-params="hoist-static-allocs hoist-dynamic-allocs"
// DIFFERS: MLIR hoists every returned allocation, and crashes on these or changes what they return.

// Both out-parameters end up with the buffer's contents.
func.func private @same_buffer_hoisted() -> (memref<3x2xi16>, i1, memref<3x2xi16>) {
  %t = arith.constant true
  %m = memref.alloc() : memref<3x2xi16>
  return %m, %t, %m : memref<3x2xi16>, i1, memref<3x2xi16>
}

// Only one of two buffers that are live together can be the out-parameter.
func.func private @live_together(%c: i1, %x: i32, %y: i32) -> memref<i32> {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  cf.cond_br %c, ^first, ^second
^first:
  return %a : memref<i32>
^second:
  return %b : memref<i32>
}

// Neither is hoisted: the second `return` would overwrite one before it reads it.
func.func private @swapped(%c: i1, %x: i32, %y: i32) -> (memref<i32>, memref<i32>) {
  %a = memref.alloc() : memref<i32>
  %b = memref.alloc() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  memref.store %y, %b[] : memref<i32>
  cf.cond_br %c, ^straight, ^crossed
^straight:
  return %a, %b : memref<i32>, memref<i32>
^crossed:
  return %b, %a : memref<i32>, memref<i32>
}

// Each round reads the buffer of the round before.
func.func private @in_a_loop(%first: memref<i32>) -> memref<i32> {
  %limit = arith.constant 100 : i32
  cf.br ^round(%first : memref<i32>)
^round(%previous: memref<i32>):
  %next = memref.alloc() : memref<i32>
  memref.store %limit, %next[] : memref<i32>
  %x = memref.load %previous[] : memref<i32>
  %done = arith.cmpi eq, %x, %limit : i32
  cf.cond_br %done, ^exit, ^round(%next : memref<i32>)
^exit:
  return %next : memref<i32>
}

// The caller's memory must not be freed.
func.func private @freed_on_one_path(%c: i1) -> memref<i32> {
  %a = memref.alloc() : memref<i32>
  cf.cond_br %c, ^keep, ^drop
^keep:
  return %a : memref<i32>
^drop:
  memref.dealloc %a : memref<i32>
  %b = memref.alloc() : memref<i32>
  return %b : memref<i32>
}

// A reallocation has the old buffer's contents.
func.func private @reallocated(%x: i32) -> memref<4xi32> {
  %short = memref.alloc() : memref<1xi32>
  affine.store %x, %short[0] : memref<1xi32>
  %long = memref.realloc %short : memref<1xi32> to memref<4xi32>
  return %long : memref<4xi32>
}

// The out-parameter has the size of whichever buffer is returned.
func.func private @two_sizes(%c: i1, %n: index, %m: index) -> memref<?xi32> {
  %a = memref.alloc(%n) : memref<?xi32>
  cf.cond_br %c, ^first, ^second
^first:
  return %a : memref<?xi32>
^second:
  %b = memref.alloc(%m) : memref<?xi32>
  return %b : memref<?xi32>
}
