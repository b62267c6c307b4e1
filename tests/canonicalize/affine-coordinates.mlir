// RUN: backview %s --canonicalize --mlir-print-local-scope

func.func @folds(%i: index) {
  %four = arith.constant 4 : index
  %minus = arith.constant -7 : index
  %0:3 = affine.delinearize_index %minus into (2, %four) : index, index, index
  %1 = affine.delinearize_index %i into (8) : index
  %2 = affine.linearize_index [%minus, %four] by (3, %four) : index
  %3 = affine.linearize_index [%i] by (8) : index
  %4 = affine.linearize_index [] by () : index
  "use"(%0#0, %0#1, %0#2, %1, %2, %3, %4) : (index, index, index, index, index, index, index) -> ()
  return
}

func.func @sizes_of_one(%i: index, %j: index, %k: index) {
  %zero = arith.constant 0 : index
  %0:4 = affine.delinearize_index %i into (1, 4, 1, 2) : index, index, index, index
  %1 = affine.linearize_index disjoint [%i, %j, %k] by (1, 4) : index
  %2 = affine.linearize_index [%i, %zero, %k] by (2, 1, 4) : index
  %3 = affine.linearize_index disjoint [%zero, %j, %k] by (2, 3, 4) : index
  %kept = affine.linearize_index [%i, %j, %k] by (2, 1, 4) : index
  "use"(%0#0, %0#1, %0#2, %0#3, %1, %2, %3, %kept) : (index, index, index, index, index, index, index, index) -> ()
  return
}

func.func @splitting_what_was_joined(%i: index, %j: index, %k: index, %n: index) {
  %joined = affine.linearize_index disjoint [%i, %j, %k] by (2, %n, 12) : index
  %loose = affine.linearize_index [%i, %j, %k] by (2, %n, 12) : index
  %0:3 = affine.delinearize_index %joined into (2, %n, 12) : index, index, index
  "use.all"(%0#0, %0#1, %0#2) : (index, index, index) -> ()
  %1:3 = affine.delinearize_index %joined into (%n, 2, 12) : index, index, index
  "use.tail"(%1#0, %1#1, %1#2) : (index, index, index) -> ()
  %2:4 = affine.delinearize_index %joined into (5, 3, 4) : index, index, index, index
  "use.parts_of_last"(%2#0, %2#1, %2#2, %2#3) : (index, index, index, index) -> ()
  %3:3 = affine.delinearize_index %loose into (2, %n, 12) : index, index, index
  %4:3 = affine.delinearize_index %joined into (5, 4) : index, index, index
  "use.kept"(%3#1, %4#1) : (index, index) -> ()
  return
}

func.func @joining_what_was_split(%i: index, %j: index, %n: index) {
  %a:3 = affine.delinearize_index %i into (2, %n, 8) : index, index, index
  %0 = affine.linearize_index [%a#0, %a#1, %a#2, %j] by (%n, 8, 3) : index
  "use.all"(%0) : (index) -> ()
  %b:3 = affine.delinearize_index %j into (2, %n, 8) : index, index, index
  %1 = affine.linearize_index [%i, %b#1, %b#2] by (%n, 8) : index
  "use.part"(%1, %b#0, %b#2) : (index, index, index) -> ()
  %c:2 = affine.delinearize_index %n into (4, 8) : index, index
  %2 = affine.linearize_index [%c#0, %c#1] by (4, 9) : index
  %3 = affine.linearize_index [%c#1, %c#0] by (8, 4) : index
  "use.kept"(%2, %3) : (index, index) -> ()
  return
}

func.func @joining_in_a_map(%i: index) -> (index, index) {
  %0:3 = affine.delinearize_index %i into (3, 4) : index, index, index
  %1 = affine.apply affine_map<()[s0, s1, s2] -> (s0 * 12 + s2 + s1 * 4 + 5)>()[%0#0, %0#1, %0#2]
  %kept = affine.apply affine_map<()[s0, s1, s2] -> (s0 * 16 + s1 * 4 + s2)>()[%0#0, %0#1, %0#2]
  return %1, %kept : index, index
}
