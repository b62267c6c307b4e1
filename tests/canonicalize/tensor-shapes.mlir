// RUN: backview %s --canonicalize

func.func @slices(%t: tensor<4xi8>, %p: tensor<2xi8>, %q: tensor<2xi8>, %i: index, %none: tensor<0xi8>)
    -> (tensor<4xi8>, tensor<2xi8>, tensor<4xi8>, tensor<4xi8>, tensor<2xi8>) {
  %whole = tensor.extract_slice %t[0] [4] [1] : tensor<4xi8> to tensor<4xi8>
  %first = tensor.insert_slice %p into %whole[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %second = tensor.insert_slice %q into %first[%i] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %read = tensor.extract_slice %second[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %part = tensor.extract_slice %t[1] [2] [1] : tensor<4xi8> to tensor<2xi8>
  %back = tensor.insert_slice %part into %t[1] [2] [1] : tensor<2xi8> into tensor<4xi8>
  %nothing = tensor.insert_slice %none into %back[%i] [0] [1] : tensor<0xi8> into tensor<4xi8>
  %all = tensor.insert_slice %t into %second[0] [4] [1] : tensor<4xi8> into tensor<4xi8>
  %ones = arith.constant dense<1> : tensor<4xi8>
  %fewer = tensor.extract_slice %ones[%i] [2] [1] : tensor<4xi8> to tensor<2xi8>
  return %second, %read, %nothing, %all, %fewer : tensor<4xi8>, tensor<2xi8>, tensor<4xi8>, tensor<4xi8>, tensor<2xi8>
}

func.func @slices_of_casts(%t: tensor<4xi8>, %p: tensor<2xi8>, %i: index, %n: index) -> (tensor<?xi8>, tensor<?xi8>, tensor<4xi8>) {
  %open = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %part = tensor.cast %p : tensor<2xi8> to tensor<?xi8>
  %read = tensor.extract_slice %open[%i] [%n] [1] : tensor<?xi8> to tensor<?xi8>
  %put = tensor.insert_slice %part into %open[%i] [%n] [1] : tensor<?xi8> into tensor<?xi8>
  %shared = scf.forall (%j) = (0) to (4) step (2) shared_outs(%o = %t) -> (tensor<4xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%j] [%n] [1] : tensor<?xi8> into tensor<4xi8>
    }
  }
  return %read, %put, %shared : tensor<?xi8>, tensor<?xi8>, tensor<4xi8>
}

func.func @collapses(%t: tensor<2x3x4xi8>, %x: i8) -> (tensor<24xi8>, tensor<2x3x4xi8>, tensor<2x12xi8>, tensor<?x4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %same = tensor.collapse_shape %t [[0], [1], [2]] : tensor<2x3x4xi8> into tensor<2x3x4xi8>
  %rows = tensor.collapse_shape %same [[0, 1], [2]] : tensor<2x3x4xi8> into tensor<6x4xi8>
  %flat = tensor.collapse_shape %rows [[0, 1]] : tensor<6x4xi8> into tensor<24xi8>
  %finer = tensor.expand_shape %t [[0], [1], [2, 3]] output_shape [2, 3, 2, 2] : tensor<2x3x4xi8> into tensor<2x3x2x2xi8>
  %undone = tensor.collapse_shape %finer [[0], [1], [2, 3]] : tensor<2x3x2x2xi8> into tensor<2x3x4xi8>
  %beyond = tensor.collapse_shape %finer [[0], [1, 2, 3]] : tensor<2x3x2x2xi8> into tensor<2x12xi8>
  %open = tensor.cast %t : tensor<2x3x4xi8> to tensor<?x3x4xi8>
  %vague = tensor.collapse_shape %open [[0, 1], [2]] : tensor<?x3x4xi8> into tensor<?x4xi8>
  %table = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>
  %list = tensor.collapse_shape %table [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  %splat = tensor.splat %x : tensor<2x2xi8>
  %long = tensor.collapse_shape %splat [[0, 1]] : tensor<2x2xi8> into tensor<4xi8>
  return %flat, %undone, %beyond, %vague, %list, %long : tensor<24xi8>, tensor<2x3x4xi8>, tensor<2x12xi8>, tensor<?x4xi8>, tensor<4xi8>, tensor<4xi8>
}

func.func @expansions(%t: tensor<6x4xi8>, %x: i8, %y: i8)
    -> (tensor<2x3x2x2xi8>, tensor<6x4xi8>, tensor<6x2x2xi8>, tensor<?x3x4xi8>, tensor<2x2xi8>, tensor<1x2xi8>) {
  %c2 = arith.constant 2 : index
  %same = tensor.expand_shape %t [[0], [1]] output_shape [6, 4] : tensor<6x4xi8> into tensor<6x4xi8>
  %once = tensor.expand_shape %same [[0, 1], [2]] output_shape [2, 3, 4] : tensor<6x4xi8> into tensor<2x3x4xi8>
  %twice = tensor.expand_shape %once [[0], [1], [2, 3]] output_shape [2, 3, 2, 2] : tensor<2x3x4xi8> into tensor<2x3x2x2xi8>
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<6x4xi8> into tensor<24xi8>
  %undone = tensor.expand_shape %flat [[0, 1]] output_shape [6, 4] : tensor<24xi8> into tensor<6x4xi8>
  %beyond = tensor.expand_shape %flat [[0, 1, 2]] output_shape [6, 2, 2] : tensor<24xi8> into tensor<6x2x2xi8>
  %open = tensor.cast %t : tensor<6x4xi8> to tensor<?x4xi8>
  %vague = tensor.expand_shape %open [[0, 1], [2]] output_shape [%c2, 3, 4] : tensor<?x4xi8> into tensor<?x3x4xi8>
  %list = arith.constant dense<[1, 2, 3, 4]> : tensor<4xi8>
  %table = tensor.expand_shape %list [[0, 1]] output_shape [2, 2] : tensor<4xi8> into tensor<2x2xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %row = tensor.expand_shape %pair [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  return %twice, %undone, %beyond, %vague, %table, %row
    : tensor<2x3x2x2xi8>, tensor<6x4xi8>, tensor<6x2x2xi8>, tensor<?x3x4xi8>, tensor<2x2xi8>, tensor<1x2xi8>
}

func.func @reshapes(%t: tensor<2x?xi8>, %one: tensor<1xindex>, %two: tensor<2xindex>) -> (tensor<?x?xi8>, tensor<2x?xi8>, tensor<2x2xi8>) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %flat = tensor.reshape %t(%one) : (tensor<2x?xi8>, tensor<1xindex>) -> tensor<?xi8>
  %again = tensor.reshape %flat(%two) : (tensor<?xi8>, tensor<2xindex>) -> tensor<?x?xi8>
  %n = tensor.dim %t, %c1 : tensor<2x?xi8>
  %own = tensor.from_elements %c2, %n : tensor<2xindex>
  %idle = tensor.reshape %t(%own) : (tensor<2x?xi8>, tensor<2xindex>) -> tensor<2x?xi8>
  %ones = arith.constant dense<1> : tensor<4xi8>
  %square = tensor.reshape %ones(%two) : (tensor<4xi8>, tensor<2xindex>) -> tensor<2x2xi8>
  return %again, %idle, %square : tensor<?x?xi8>, tensor<2x?xi8>, tensor<2x2xi8>
}

func.func @concatenations(%a: tensor<2x?xi8>, %b: tensor<3x4xi8>) -> (tensor<2x?xi8>, tensor<?x?xi8>, tensor<?x?xi8>) {
  %alone = tensor.concat dim(0) %a : (tensor<2x?xi8>) -> tensor<2x?xi8>
  %open = tensor.concat dim(0) %b : (tensor<3x4xi8>) -> tensor<?x?xi8>
  %both = tensor.concat dim(0) %a, %b : (tensor<2x?xi8>, tensor<3x4xi8>) -> tensor<?x?xi8>
  return %alone, %open, %both : tensor<2x?xi8>, tensor<?x?xi8>, tensor<?x?xi8>
}

func.func @idle_padding(%t: tensor<4xi8>, %u: tensor<?xi8>, %n: index, %x: i8) -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %same = tensor.pad %t low[%n] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<4xi8>
  %zero = tensor.pad %u low[0] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<4xi8>
  %stays = tensor.pad %t nofold low[0] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<4xi8>
  return %same, %zero, %stays : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

func.func @sharper_padding(%t: tensor<4xi8>, %n: index, %x: i8) -> (tensor<?xi8>, tensor<9xi8>, tensor<?xi8>) {
  %c2 = arith.constant 2 : index
  %open = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %uncast = tensor.pad %open low[1] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  %vague = tensor.pad %t low[%n] high[0] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<?xi8>
  %sharp = tensor.cast %vague : tensor<?xi8> to tensor<9xi8>
  %constant = tensor.pad %t low[%c2] high[1] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<?xi8>
  return %uncast, %sharp, %constant : tensor<?xi8>, tensor<9xi8>, tensor<?xi8>
}

func.func @twice_padded(%t: tensor<4xi8>, %n: index, %x: i8) -> tensor<?xi8> {
  %once = tensor.pad %t low[1] high[%n] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<4xi8> to tensor<?xi8>
  %twice = tensor.pad %once low[2] high[3] { ^bb0(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  return %twice : tensor<?xi8>
}

func.func @padded_each_way(%t: tensor<6x6xi8>, %rows: index, %more_rows: index, %columns: index, %more_columns: index) -> tensor<3x4xi8> {
  %zero = arith.constant 0 : i8
  %band = tensor.extract_slice %t[2, 0] [%rows, 6] [1, 1] : tensor<6x6xi8> to tensor<?x6xi8>
  %tall = tensor.pad %band low[0, 0] high[%more_rows, 0] { ^bb0(%i: index, %j: index): tensor.yield %zero : i8 } : tensor<?x6xi8> to tensor<3x6xi8>
  %tile = tensor.extract_slice %tall[0, 1] [3, %columns] [1, 1] : tensor<3x6xi8> to tensor<3x?xi8>
  %wide = tensor.pad %tile low[0, 0] high[0, %more_columns] { ^bb0(%i: index, %j: index): tensor.yield %zero : i8 } : tensor<3x?xi8> to tensor<3x4xi8>
  return %wide : tensor<3x4xi8>
}
