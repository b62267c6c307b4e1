// RUN: backview %s --one-shot-bufferize="bufferize-function-boundaries allow-return-allocs-from-loops" --split-input-file

func.func @loop(%t: tensor<8xf32>, %n: index, %x: f32) -> (tensor<8xf32>, tensor<8xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %t, %b = %t) -> (tensor<8xf32>, tensor<8xf32>) {
    %next = tensor.insert %x into %a[%i] : tensor<8xf32>
    scf.yield %next, %b : tensor<8xf32>, tensor<8xf32>
  }
  return %r#0, %r#1 : tensor<8xf32>, tensor<8xf32>
}

// -----

// A round that yields a tensor from outside yields a copy. One that yields a view widens the type that the loop carries.
func.func @swaps(%outer: tensor<?xf32>, %n: index) -> (tensor<?xf32>, tensor<?xf32>) {
  %c1 = arith.constant 1 : index
  %first = tensor.empty(%n) : tensor<?xf32>
  %second = tensor.empty(%n) : tensor<?xf32>
  %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%a = %first, %b = %second) -> (tensor<?xf32>, tensor<?xf32>) {
    %rest = tensor.extract_slice %b[1] [%i] [1] : tensor<?xf32> to tensor<?xf32>
    scf.yield %outer, %rest : tensor<?xf32>, tensor<?xf32>
  }
  return %r#0, %r#1 : tensor<?xf32>, tensor<?xf32>
}

// -----

// Each round reads the tensor as it was before the loop.
func.func @written_in_each_round(%t: tensor<8xf32>, %n: index, %x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c1 to %n step %c1 iter_args(%sum = %x) -> f32 {
    %new = tensor.insert %sum into %t[%i] : tensor<8xf32>
    %element = tensor.extract %new[%c1] : tensor<8xf32>
    scf.yield %element : f32
  }
  return %r : f32
}

// -----

func.func @while(%t: tensor<8xi1>, %i: index, %x: i1) -> tensor<8xi1> {
  %r = scf.while (%a = %t) : (tensor<8xi1>) -> tensor<8xi1> {
    %more = tensor.extract %a[%i] : tensor<8xi1>
    scf.condition(%more) %a : tensor<8xi1>
  } do {
  ^bb0(%b: tensor<8xi1>):
    %next = tensor.insert %x into %b[%i] : tensor<8xi1>
    scf.yield %next : tensor<8xi1>
  }
  return %r : tensor<8xi1>
}

// -----

// A write in one branch does not disturb a read in another.
func.func @branches(%t: tensor<8xf32>, %p: i1, %i: index, %x: f32) -> tensor<8xf32> {
  %r = scf.if %p -> tensor<8xf32> {
    %new = tensor.insert %x into %t[%i] : tensor<8xf32>
    scf.yield %new : tensor<8xf32>
  } else {
    scf.yield %t : tensor<8xf32>
  }
  %s = scf.index_switch %i -> tensor<8xf32>
  case 1 {
    %splat = tensor.splat %x : tensor<8xf32>
    scf.yield %splat : tensor<8xf32>
  }
  default {
    %same = scf.execute_region -> tensor<8xf32> {
      scf.yield %r : tensor<8xf32>
    }
    scf.yield %same : tensor<8xf32>
  }
  return %s : tensor<8xf32>
}

// -----

func.func @blocks(%t: tensor<8xf32>, %n: index, %x: f32) -> tensor<8xf32> {
  %c1 = arith.constant 1 : index
  cf.br ^head(%t, %c1 : tensor<8xf32>, index)
^head(%a: tensor<8xf32>, %i: index):
  %more = arith.cmpi slt, %i, %n : index
  cf.cond_br %more, ^body, ^exit
^body:
  %new = tensor.insert %x into %a[%i] : tensor<8xf32>
  %next = arith.addi %i, %c1 : index
  cf.br ^head(%new, %next : tensor<8xf32>, index)
^exit:
  return %a : tensor<8xf32>
}

// -----

// The scratch tensor comes from outside, so each thread needs its own.
func.func @threads(%t: tensor<8xf32>, %x: f32) -> tensor<8xf32> {
  %scratch = tensor.empty() : tensor<2xf32>
  %r = scf.forall (%i) = (0) to (8) step (2) shared_outs(%out = %t) -> tensor<8xf32> {
    %filled = linalg.fill ins(%x : f32) outs(%scratch : tensor<2xf32>) -> tensor<2xf32>
    %part = tensor.extract_slice %out[%i] [2] [1] : tensor<8xf32> to tensor<2xf32>
    %sum = linalg.add ins(%part, %filled : tensor<2xf32>, tensor<2xf32>) outs(%part : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %sum into %out[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// -----

// Only a callee that writes makes its caller copy, and a declaration or a recursion may write.
func.func @caller(%t: tensor<8xf32>, %i: index, %x: f32) -> (f32, tensor<8xf32>, tensor<8xf32>) {
  %y = call @reads(%t, %i) : (tensor<8xf32>, index) -> f32
  %new = call @writes(%t, %i, %x) : (tensor<8xf32>, index, f32) -> tensor<8xf32>
  call @declared(%t) : (tensor<8xf32>) -> ()
  call @only_reads(%t) : (tensor<8xf32>) -> ()
  return %y, %new, %t : f32, tensor<8xf32>, tensor<8xf32>
}
func.func private @reads(%t: tensor<8xf32>, %i: index) -> f32 {
  %x = tensor.extract %t[%i] : tensor<8xf32>
  return %x : f32
}
func.func private @writes(%t: tensor<8xf32>, %i: index, %x: f32) -> tensor<8xf32> {
  %new = tensor.insert %x into %t[%i] : tensor<8xf32>
  return %new : tensor<8xf32>
}
func.func private @declared(tensor<8xf32>)
func.func private @only_reads(tensor<8xf32> {bufferization.access = "read"})
func.func @recursive(%t: tensor<8xf32>, %i: index) -> (tensor<8xf32>, f32) {
  %r:2 = call @recursive(%t, %i) : (tensor<8xf32>, index) -> (tensor<8xf32>, f32)
  %x = tensor.extract %t[%i] : tensor<8xf32>
  return %r#0, %x : tensor<8xf32>, f32
}
