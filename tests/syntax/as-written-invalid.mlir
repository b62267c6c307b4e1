// RUN: backview %s --split-input-file --verify-diagnostics --mlir-print-op-generic

func.func @f(%a: i32) {
  // expected-error @+1 {{did you mean `arith.addi`?}}
  %0 = arth.addi %a, %a : i32
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{did you mean `arith.addi`?}}
  %0 = arith.adi %a, %a : i32
  return
}

// -----

// expected-error @+1 {{did you mean `transform.named_sequence`?}}
transform.named_sequense @f() {
}

// -----

func.func @f(%a: i32) {
  my.op %a
  // expected-error @+1 {{there is no op `retrun`}}
  retrun
}

// -----

func.func @f(%value: i32) {
  // expected-error @+1 {{`%valeu` is not defined here}}
  my.op %valeu
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{there is no block `^next`}}
  my.jump ^next
}

// -----

func.func @f(%a: i32) {
  // expected-note @+1 {{opened here}}
  my.op(%a : i32
  return
// expected-error @+1 {{this `}` cannot close a `(`}}
}

// -----

// expected-error @+1 {{this `[` is never closed}}
my.op [1, 2

// -----

// expected-error @+1 {{the alias `#map` is not defined}}
my.op #map

// -----

// expected-error @+1 {{a curly quote}}
my.op “name”

// -----

// A whole signature is plain, and the first use decides otherwise.
func.func @f(%a: i32) -> i32 {
  %0 = my.op %a : (i32) -> f32
  // expected-error @+1 {{`%0` is used as `i32`, but its type is `f32`}}
  return %0 : i32
}

// -----

func.func @f() -> i32 {
  %0 = my.op
  %1 = arith.negf %0 : f32
  // expected-error @+1 {{`%0` is used as `i32`, but its type is `f32`}}
  return %0 : i32
}

// -----

func.func @f() {
  cf.br ^second
^first:
  // expected-error @+1 {{it may declare `%late` or use it}}
  my.if %late {
    my.yield
  }
  return
^second:
  %late = arith.constant true
  cf.br ^first
}

// -----

// expected-error @+1 {{may have 4096 results}}
%0:4000000000 = my.op

// -----

// expected-remark @+2 {{ops of `my` and `your` are kept as written}}
// expected-error @+1 {{generic form cannot be made for `my.op`, since its syntax is not known; give its dialect's `.td` file}}
my.op
your.op
my.other
