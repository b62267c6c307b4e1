// RUN: backview %s --buffer-deallocation-pipeline --split-input-file
// RUN: backview %s --buffer-deallocation-pipeline --split-input-file --check
// DIFFERS: MLIR refuses these programs, or changes what they compute.

// The free that is there already is taken over, so the other path gets one too.
func.func @freed_on_one_path(%p: i1, %x: i8) -> i8 {
  %buffer = memref.alloc() : memref<i8>
  memref.store %x, %buffer[] : memref<i8>
  %y = memref.load %buffer[] : memref<i8>
  scf.if %p {
    memref.dealloc %buffer : memref<i8>
  }
  return %y : i8
}

// -----

func.func private @consume(%buffer: memref<i8>) {
  memref.dealloc %buffer : memref<i8>
  return
}

func.func @freed_by_callee() {
  %buffer = memref.alloc() : memref<i8>
  call @consume(%buffer) : (memref<i8>) -> ()
  return
}

// -----

func.func @same(%buffer: memref<i8>) -> memref<i8> {
  return %buffer : memref<i8>
}

// With a copy for a result, this would return 0.
func.func @writes_through_result(%x: i8) -> i8 {
  %zero = arith.constant 0 : i8
  %buffer = memref.alloc() : memref<i8>
  memref.store %zero, %buffer[] : memref<i8>
  %again = call @same(%buffer) : (memref<i8>) -> memref<i8>
  memref.store %x, %again[] : memref<i8>
  %y = memref.load %buffer[] : memref<i8>
  return %y : i8
}

// -----

func.func @loop_of_branches(%in: memref<i8>, %case: i2) -> i8 {
  %zero = arith.constant 0 : i2
  cf.br ^head(%in, %case : memref<i8>, i2)
^head(%old: memref<i8>, %left: i2):
  cf.switch %left : i2, [default: ^body, 0: ^end]
^body:
  %new = memref.alloc() : memref<i8>
  memref.copy %old, %new : memref<i8> to memref<i8>
  cf.br ^head(%new, %zero : memref<i8>, i2)
^end:
  %y = memref.load %old[] : memref<i8>
  return %y : i8
}

// -----

func.func @out_parameter(%out: memref<i8> {hacc.arg_type = #hacc.arg_type<output>}, %x: i8) -> memref<i8> {
  memref.store %x, %out[] : memref<i8>
  return %out : memref<i8>
}
