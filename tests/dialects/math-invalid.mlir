// RUN: backview %s --split-input-file --verify-diagnostics

func.func @root_of_integer(%a: i32) {
  // expected-error @+1 {{a float, or}}
  %0 = math.sqrt %a : i32
  return
}

// -----

func.func @bits_of_float(%a: f32) {
  // expected-error @+1 {{a signless integer or `index`}}
  %0 = math.ctpop %a : f32
  return
}

// -----

func.func @one_exponent_for_a_vector(%a: vector<2xf32>, %n: i32) {
  // expected-error @+1 {{needs an exponent in the shape of}}
  %0 = math.fpowi %a, %n : vector<2xf32>, i32
  return
}

// -----

func.func @test_that_gives_a_vector(%a: vector<2xf32>) {
  // expected-error @+1 {{in the shape}}
  %0 = "math.isnan"(%a) : (vector<2xf32>) -> vector<3xi1>
  return
}
