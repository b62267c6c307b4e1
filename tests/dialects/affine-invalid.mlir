// RUN: backview %s --split-input-file --verify-diagnostics

func.func @map_is_no_map(%i: index) {
  // expected-error @+1 {{expected an affine map}}
  %0 = affine.apply 3 : i32 (%i)
  return
}

// -----

func.func @apply_lacks_dimension(%i: index) {
  // expected-error @+1 {{expected 2 dimensions, found 1}}
  %0 = affine.apply affine_map<(d0, d1) -> (d0)>(%i)
  return
}

// -----

func.func @apply_has_extra_symbol(%i: index) {
  // expected-error @+1 {{expected 0 symbols, found 1}}
  %0 = affine.apply affine_map<(d0) -> (d0)>(%i)[%i]
  return
}

// -----

func.func @apply_of_two_results(%i: index) {
  // expected-error @+1 {{needs a map with one result, not 2}}
  %0 = affine.apply affine_map<(d0) -> (d0, d0)>(%i)
  return
}

// -----

func.func @apply_without_operand() {
  // expected-error @+1 {{needs 1 operand for its map, but has 0}}
  %0 = "affine.apply"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @dimension_as_symbol() {
  affine.for %k = 0 to 4 {
    // expected-error @+1 {{cannot use `%k` as a symbol}}
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%k]
  }
  return
}

// -----

func.func @min_of_nothing() {
  // expected-error @+1 {{at least one result}}
  %0 = affine.min affine_map<() -> ()>()
  return
}

// -----

func.func @max_without_operand() {
  // expected-error @+1 {{needs 1 operand for its map}}
  %0 = affine.max affine_map<(d0) -> (d0, 0)>()
  return
}

// -----

func.func @bound_is_a_string() {
  // expected-error @+1 {{expected a number, a value or a map}}
  affine.for %k = 0 to "four" {
  }
  return
}

// -----

func.func @bound_without_min() {
  // expected-error @+1 {{`min` must come before it}}
  affine.for %k = 0 to affine_map<() -> (4, 8)>() {
  }
  return
}

// -----

func.func @bound_without_results() {
  // expected-error @+1 {{at least one result in its lower bound}}
  affine.for %k = affine_map<() -> ()>() to 4 {
  }
  return
}

// -----

func.func @negative_step() {
  // expected-error @+1 {{needs a positive step, but has step -1}}
  affine.for %k = 0 to 4 step -1 {
  }
  return
}

// -----

func.func @variable_as_bound() {
  affine.for %k = 0 to 4 {
    // expected-error @+1 {{cannot use `%k` as a symbol}}
    affine.for %j = 0 to %k {
    }
  }
  return
}

// -----

func.func @carried_without_types(%x: f32) {
  // expected-error @+1 {{expected `->`}}
  affine.for %k = 0 to 4 iter_args(%a = %x) {
  }
  return
}

// -----

func.func @body_without_variable() {
  // expected-error @+1 {{needs an `index` as the first argument}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index}> ({
      "affine.yield"() : () -> ()
    }) : () -> ()
  return
}

// -----

func.func @result_without_start() {
  // expected-error @+1 {{starts from nothing, but returns `f32`}}
  %0 = "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, operandSegmentSizes = array<i32: 0, 0, 0>, step = 1 : index}> ({
    ^bb0(%k: index, %a: f32):
      "affine.yield"(%a) : (f32) -> ()
    }) : () -> (f32)
  return
}

// -----

func.func @result_not_carried(%x: f32) {
  // expected-error @+1 {{carries nothing, but returns `f32`}}
  %0 = "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, operandSegmentSizes = array<i32: 0, 0, 1>, step = 1 : index}> ({
    ^bb0(%k: index):
      "affine.yield"(%x) : (f32) -> ()
    }) : (f32) -> (f32)
  return
}

// -----

func.func @yield_of_wrong_type(%x: f32) {
  %0 = affine.for %k = 0 to 4 iter_args(%a = %x) -> f32 {
    // expected-error @+1 {{yields `index`}}
    affine.yield %k : index
  }
  return
}

// -----

func.func @yield_outside() {
  "other.region"() ({
    // expected-error @+1 {{affine.for}}
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @condition_is_no_set(%i: index) {
  // expected-error @+1 {{expected an affine set}}
  affine.if affine_map<(d0) -> (d0)>(%i) {
  }
  return
}

// -----

func.func @condition_without_operand() {
  // expected-error @+1 {{needs 1 operand for its condition}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    "affine.yield"() : () -> ()
  }, {}) : () -> ()
  return
}

// -----

func.func @result_without_else(%i: index, %x: f32) {
  // expected-error @+1 {{needs an `else` region}}
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @condition_on_scf_variable(%i: index) {
  scf.for %k = %i to %i step %i {
    // expected-error @+1 {{cannot use `%k` as a dimension}}
    affine.if affine_set<(d0) : (d0 >= 0)>(%k) {
    }
  }
  return
}

// -----

func.func @box_lacks_step() {
  // expected-error @+1 {{has 1 step for 2 variables}}
  affine.parallel (%a, %b) = (0, 0) to (4, 4) step (1) {
  }
  return
}

// -----

func.func @box_lacks_bound() {
  // expected-error @+1 {{needs upper bounds for 2 variables}}
  affine.parallel (%a, %b) = (0, 0) to (4) {
  }
  return
}

// -----

func.func @box_with_empty_group() {
  // expected-error @+1 {{groups that are not empty}}
  affine.parallel (%a) = (max()) to (4) {
  }
  return
}

// -----

func.func @box_with_unknown_step(%i: index) {
  // expected-error @+1 {{the steps must be constant}}
  affine.parallel (%a) = (0) to (4) step (%i) {
  }
  return
}

// -----

func.func @box_with_bare_reduction(%x: f32) {
  // expected-error @+1 {{a reduction in quotes}}
  %0 = affine.parallel (%a) = (0) to (4) reduce (addf) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @box_without_reduction(%x: f32) {
  // expected-error @+1 {{has 0 reductions for 1 result}}
  %0 = affine.parallel (%a) = (0) to (4) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @box_with_wrong_reduction(%x: f32) {
  // expected-error @+1 {{cannot reduce values of type `f32` with `addi`}}
  %0 = affine.parallel (%a) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----

func.func @box_with_unknown_reduction() {
  // expected-error @+1 {{an array of reduction kinds}}
  "affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, lowerBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, upperBoundsGroups = dense<1> : tensor<1xi32>, steps = [1], reductions = [99]}> ({
    ^bb0(%k: index):
      "affine.yield"() : () -> ()
    }) : () -> ()
  return
}

// -----

func.func @box_with_variable_as_symbol() {
  affine.for %k = 0 to 4 {
    // expected-error @+1 {{cannot use `%k` as a symbol}}
    affine.parallel (%a) = (0) to (symbol(%k)) {
    }
  }
  return
}

// -----

func.func @load_from_tensor(%m: memref<4xf32>) {
  // expected-error @+1 {{expected a ranked memref type}}
  %0 = affine.load %m[0] : tensor<4xf32>
  return
}

// -----

func.func @load_with_two_subscripts(%m: memref<4xf32>) {
  // expected-error @+1 {{needs 1 subscript for `memref<4xf32>`, but has 2}}
  %0 = affine.load %m[0, 0] : memref<4xf32>
  return
}

// -----

func.func @load_of_other_type(%m: memref<4xf32>) {
  // expected-error @+1 {{moves `i32`}}
  %0 = "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<4xf32>) -> i32
  return
}

// -----

func.func @vector_of_other_type(%m: memref<4xf32>) {
  // expected-error @+1 {{moves `i32`}}
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<2xi32>
  return
}

// -----

func.func @vector_without_dimensions(%m: memref<4xf32>) {
  // expected-error @+1 {{at least one dimension}}
  %0 = affine.vector_load %m[0] : memref<4xf32>, vector<f32>
  return
}

// -----

func.func @store_at_product(%m: memref<4xf32>, %x: f32) {
  affine.for %k = 0 to 2 {
    %square = arith.muli %k, %k : index
    // expected-error @+1 {{cannot use `%square` as a dimension}}
    affine.store %x, %m[%square] : memref<4xf32>
  }
  return
}

// -----

func.func @store_at_carried_index(%m: memref<4xf32>, %i: index, %x: f32) {
  %0 = affine.for %k = 0 to 2 iter_args(%a = %i) -> index {
    // expected-error @+1 {{cannot use `%a` as a dimension}}
    affine.store %x, %m[%a] : memref<4xf32>
    affine.yield %a : index
  }
  return
}

// -----

func.func @size_that_varies() {
  %zero = arith.constant 0 : index
  affine.for %k = 0 to 2 {
    %local = memref.alloc(%k) : memref<?xf32>
    %size = memref.dim %local, %zero : memref<?xf32>
    // expected-error @+1 {{cannot use `%size` as a symbol}}
    affine.for %j = 0 to %size {
    }
  }
  return
}

// -----

func.func @prefetch_with_unknown_word(%m: memref<4xf32>) {
  // expected-error @+1 {{expected `read` or `write`}}
  affine.prefetch %m[0], peek, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_too_local(%m: memref<4xf32>) {
  // expected-error @+1 {{from 0 to 3}}
  affine.prefetch %m[0], read, locality<4>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_without_subscript(%m: memref<4xf32>) {
  // expected-error @+1 {{needs 1 subscript}}
  affine.prefetch %m[], read, locality<1>, data : memref<4xf32>
  return
}

// -----

func.func @prefetch_at_scf_variable(%m: memref<4xf32>, %i: index) {
  scf.for %k = %i to %i step %i {
    // expected-error @+1 {{cannot use `%k` as a dimension}}
    affine.prefetch %m[%k], read, locality<1>, data : memref<4xf32>
  }
  return
}

// -----

func.func @transfer_with_half_a_stride(%m: memref<4xf32>, %i: index) {
  // expected-error @+1 {{a count and two stride operands}}
  affine.dma_start %m[0], %m[1], %m[2], %i, %i : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @transfer_with_scalar_tag(%i: index, %x: f32) {
  // expected-error @+1 {{to be a ranked memref}}
  affine.dma_wait %x[0], %i : f32
  return
}

// -----

func.func @transfer_at_scf_variable(%m: memref<4xf32>, %i: index) {
  scf.for %k = %i to %i step %i {
    // expected-error @+1 {{cannot use `%k` as a dimension}}
    affine.dma_wait %m[%k], %i : memref<4xf32>
  }
  return
}

// -----

func.func @too_many_coordinates(%i: index) {
  // expected-error @+1 {{has 1 size for 3 coordinates}}
  %0:3 = affine.delinearize_index %i into (4) : index, index, index
  return
}

// -----

func.func @too_few_coordinates(%i: index) {
  // expected-error @+1 {{has 2 sizes for 1 coordinate}}
  %0 = affine.linearize_index [%i] by (4, 4) : index
  return
}

// -----

func.func @size_of_zero(%i: index) {
  // expected-error @+1 {{needs positive sizes, not 0}}
  %0:2 = affine.delinearize_index %i into (0) : index, index
  return
}

// -----

func.func @size_without_operand(%i: index) {
  // expected-error @+1 {{`static_basis` calls for 1}}
  %0:2 = "affine.delinearize_index"(%i) <{static_basis = array<i64: -9223372036854775808>}> : (index) -> (index, index)
  return
}
