// RUN: backview %s --split-input-file --verify-diagnostics

func.func @signed_constant() {
  // expected-error @+1 {{needs a signless integer type}}
  %0 = arith.constant 1 : si32
  return
}

// -----

func.func @string_constant() {
  // expected-error @+1 {{an integer, a float or an attribute with elements}}
  %0 = arith.constant "one" : i32
  return
}

// -----

func.func @constant_of_another_type() {
  // expected-error @+1 {{i64}}
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i64
  return
}

// -----

func.func @scalable_list() {
  // expected-error @+1 {{needs one value for all elements}}
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi32>
  return
}

// -----

func.func @float_for_integer(%a: f32) {
  // expected-error @+1 {{a signless integer or `index`}}
  %0 = arith.addi %a, %a : f32
  return
}

// -----

func.func @unsigned_for_signless(%a: ui8) {
  // expected-error @+1 {{a signless integer or `index`}}
  %0 = arith.xori %a, %a : ui8
  return
}

// -----

func.func @integer_for_float(%a: i32) {
  // expected-error @+1 {{a float, or a vector or tensor of floats}}
  %0 = arith.mulf %a, %a : i32
  return
}

// -----

func.func @memref_operand(%a: memref<2xf32>) {
  // expected-error @+1 {{a float, or a vector or tensor of floats}}
  %0 = arith.negf %a : memref<2xf32>
  return
}

// -----

func.func @mixed_widths(%a: i32, %b: i64) {
  // expected-error @+1 {{i64}}
  %0 = "arith.subi"(%a, %b) : (i32, i64) -> i32
  return
}

// -----

func.func @unknown_flag(%a: i32) {
  // expected-error @+1 {{`nsw`}}
  %0 = arith.addi %a, %a overflow<nws> : i32
  return
}

// -----

func.func @wide_carry(%a: i32) {
  // expected-error @+1 {{`i1`}}
  %0:2 = arith.addui_extended %a, %a : i32, i32
  return
}

// -----

func.func @carry_of_another_shape(%a: vector<2xi32>) {
  // expected-error @+1 {{in the shape}}
  %0:2 = arith.addui_extended %a, %a : vector<2xi32>, vector<3xi1>
  return
}

// -----

func.func @extension_that_narrows(%a: i32) {
  // expected-error @+1 {{needs a result wider than `i32`, but gives `i16`}}
  %0 = arith.extsi %a : i32 to i16
  return
}

// -----

func.func @extension_to_the_same_width(%a: f16) {
  // expected-error @+1 {{needs a result wider than `f16`}}
  %0 = arith.extf %a : f16 to bf16
  return
}

// -----

func.func @extension_of_index(%a: index) {
  // expected-error @+1 {{a signless integer, or}}
  %0 = arith.extui %a : index to i128
  return
}

// -----

func.func @truncation_that_widens(%a: i8) {
  // expected-error @+1 {{needs a result narrower than `i8`}}
  %0 = arith.trunci %a : i8 to i16
  return
}

// -----

func.func @scaling_that_widens(%a: f16) {
  // expected-error @+1 {{needs a result narrower than `f16`}}
  %0 = arith.scaling_truncf %a, %a : f16, f16 to f32
  return
}

// -----

func.func @bitcast_to_another_width(%a: f32) {
  // expected-error @+1 {{needs a result as wide as `f32`}}
  %0 = arith.bitcast %a : f32 to i64
  return
}

// -----

func.func @index_on_both_sides(%a: index) {
  // expected-error @+1 {{needs `index` on exactly one side}}
  %0 = arith.index_cast %a : index to index
  return
}

// -----

func.func @index_on_neither_side(%a: i8) {
  // expected-error @+1 {{needs `index` on exactly one side}}
  %0 = arith.index_castui %a : i8 to i16
  return
}

// -----

func.func @unranked_memref(%a: memref<*xi32>) {
  // expected-error @+1 {{ranked memref}}
  %0 = arith.index_cast %a : memref<*xi32> to memref<*xindex>
  return
}

// -----

func.func @cast_of_memref_shape(%a: memref<2xi32>) {
  // expected-error @+1 {{may change only the element type}}
  %0 = arith.bitcast %a : memref<2xi32> to memref<3xf32>
  return
}

// -----

func.func @cast_that_forgets_a_size(%a: tensor<2xi32>) {
  // expected-error @+1 {{may change only the element type}}
  %0 = arith.sitofp %a : tensor<2xi32> to tensor<?xf32>
  return
}

// -----

func.func @cast_to_a_vector(%a: f32) {
  // expected-error @+1 {{only scalar operands}}
  %0 = arith.fptosi %a : f32 to vector<2xi32>
  return
}

// -----

func.func @float_predicate(%a: i32) {
  // expected-error @+1 {{found `olt`}}
  %0 = arith.cmpi olt, %a, %a : i32
  return
}

// -----

func.func @predicate_out_of_range(%a: f32) {
  // expected-error @+1 {{predicate}}
  %0 = "arith.cmpf"(%a, %a) <{predicate = 16 : i64}> : (f32, f32) -> i1
  return
}

// -----

func.func @wide_condition(%c: i8, %a: f32) {
  // expected-error @+1 {{`i1`}}
  %0 = arith.select %c, %a, %a : i8, f32
  return
}

// -----

func.func @condition_of_another_shape(%c: tensor<?xi1>, %a: tensor<2xf32>) {
  // expected-error @+1 {{has the shape of the result}}
  %0 = arith.select %c, %a, %a : tensor<?xi1>, tensor<2xf32>
  return
}

// -----

func.func @two_operands(%c: i1, %a: f32) {
  // expected-error @+1 {{takes a condition and two values}}
  %0 = arith.select %c, %a : f32
  return
}
