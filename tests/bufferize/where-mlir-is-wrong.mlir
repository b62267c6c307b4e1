// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops function-boundary-type-conversion=identity-layout-map" --execute --split-input-file
// DIFFERS: after MLIR's bufferization, each of these programs gives another number, or crashes

// A callee returns a constant, which its caller may not write. Right: 1.
func.func private @ones() -> tensor<2xi32> {
  %ones = arith.constant dense<1> : tensor<2xi32>
  return %ones : tensor<2xi32>
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %two = arith.constant 2 : i32
  %a = call @ones() : () -> tensor<2xi32>
  %changed = tensor.insert %two into %a[%c0] : tensor<2xi32>
  %b = call @ones() : () -> tensor<2xi32>
  %r = tensor.extract %b[%c0] : tensor<2xi32>
  return %r : i32
}

// -----

// Two results of a callee are one buffer. Right: 1.
func.func private @twice(%x: i32) -> (tensor<2xi32>, tensor<2xi32>) {
  %t = tensor.splat %x : tensor<2xi32>
  return %t, %t : tensor<2xi32>, tensor<2xi32>
}
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %t:2 = call @twice(%one) : (i32) -> (tensor<2xi32>, tensor<2xi32>)
  %changed = tensor.insert %two into %t#0[%c0] : tensor<2xi32>
  %r = tensor.extract %t#1[%c0] : tensor<2xi32>
  return %r : i32
}

// -----

// An argument is written in a later block. Right: 1.
func.func private @later(%t: tensor<2xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  cf.br ^next
^next:
  %changed = tensor.insert %x into %t[%c0] : tensor<2xi32>
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  return %r : i32
}
func.func @main() -> i32 {
  %ones = arith.constant dense<1> : tensor<2xi32>
  %two = arith.constant 2 : i32
  %r = call @later(%ones, %two) : (tensor<2xi32>, i32) -> i32
  return %r : i32
}

// -----

// A round yields one new buffer twice. Right: 1.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %ones = tensor.splat %one : tensor<2xi32>
  %r:3 = scf.for %i = %c0 to %c2 step %c1 iter_args(%a = %ones, %b = %ones, %x = %one) -> (tensor<2xi32>, tensor<2xi32>, i32) {
    %changed = tensor.insert %two into %a[%c0] : tensor<2xi32>
    %y = tensor.extract %b[%c0] : tensor<2xi32>
    %new = tensor.splat %one : tensor<2xi32>
    scf.yield %new, %new, %y : tensor<2xi32>, tensor<2xi32>, i32
  }
  return %r#2 : i32
}

// -----

// Each round replaces another part of a tensor from outside the loop. Right: 1.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %ones = tensor.splat %one : tensor<2xi32>
  %r = scf.for %i = %c0 to %c2 step %c1 iter_args(%x = %one) -> i32 {
    %part = tensor.extract_slice %ones[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %filled = linalg.fill ins(%two : i32) outs(%part : tensor<1xi32>) -> tensor<1xi32>
    %whole = tensor.insert_slice %filled into %ones[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    %first = tensor.extract %whole[%c0] : tensor<2xi32>
    scf.yield %first : i32
  }
  return %r : i32
}

// -----

// An affine loop repeats its body too. Right: 1.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %ones = tensor.splat %one : tensor<2xi32>
  %r = affine.for %i = 0 to 2 iter_args(%x = %one) -> i32 {
    %changed = tensor.insert %two into %ones[%i] : tensor<2xi32>
    %first = tensor.extract %changed[%c0] : tensor<2xi32>
    affine.yield %first : i32
  }
  return %r : i32
}

// -----

// A write to the loop's initial value, whose result is not used. Right: 1.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32
  %empty = tensor.empty() : tensor<2xi32>
  %t = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %empty) -> tensor<2xi32> {
    %ones = linalg.fill ins(%one : i32) outs(%a : tensor<2xi32>) -> tensor<2xi32>
    %twos = linalg.fill ins(%two : i32) outs(%empty : tensor<2xi32>) -> tensor<2xi32>
    scf.yield %ones : tensor<2xi32>
  }
  %r = tensor.extract %t[%c0] : tensor<2xi32>
  return %r : i32
}

// -----

// Two shared outputs are exchanged. Right: 1.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %ones = arith.constant dense<1> : tensor<2xi32>
  %twos = arith.constant dense<2> : tensor<2xi32>
  %t:2 = scf.forall (%i) in (2) shared_outs(%a = %ones, %b = %twos) -> (tensor<2xi32>, tensor<2xi32>) {
    %x = tensor.extract_slice %a[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %y = tensor.extract_slice %b[%i] [1] [1] : tensor<2xi32> to tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %y into %a[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
      tensor.parallel_insert_slice %x into %b[%i] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  %r = tensor.extract %t#1[%c0] : tensor<2xi32>
  return %r : i32
}

// -----

// A thread uses a part of a shared output as scratch space. Right: 1.
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1> : tensor<2xi32>
  %two = arith.constant 2 : i32
  %t = scf.forall (%i) in (1) shared_outs(%a = %ones) -> tensor<2xi32> {
    %other = tensor.extract_slice %a[1] [1] [1] : tensor<2xi32> to tensor<1xi32>
    %filled = linalg.fill ins(%two : i32) outs(%other : tensor<1xi32>) -> tensor<1xi32>
    %x = tensor.extract %filled[%i] : tensor<1xi32>
    %new = tensor.splat %x : tensor<1xi32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %new into %a[0] [1] [1] : tensor<1xi32> into tensor<2xi32>
    }
  }
  %r = tensor.extract %t[%c1] : tensor<2xi32>
  return %r : i32
}

// -----

// An op that writes only a diagonal needs the rest of its destination. Right: 1.
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %ones = arith.constant dense<1> : tensor<2x2xi32>
  %twos = arith.constant dense<2> : tensor<2xi32>
  %t = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]}
      ins(%twos : tensor<2xi32>) outs(%ones : tensor<2x2xi32>) {
  ^bb0(%x: i32, %old: i32):
    linalg.yield %x : i32
  } -> tensor<2x2xi32>
  %r = tensor.extract %t[%c0, %c1] : tensor<2x2xi32>
  return %r : i32
}

// -----

// A corner of a buffer has gaps between its rows, which the identity layout cannot have. Right: 1.
func.func private @flat(%t: tensor<?x?xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xi32> into tensor<?xi32>
  %r = tensor.extract %flat[%c1] : tensor<?xi32>
  return %r : i32
}
func.func @main() -> i32 {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[0, 2], [1, 2]]> : tensor<2x2xi32>
  %corner = tensor.extract_slice %t[0, 0] [%c2, %c1] [1, 1] : tensor<2x2xi32> to tensor<?x?xi32>
  %r = call @flat(%corner) : (tensor<?x?xi32>) -> i32
  return %r : i32
}
