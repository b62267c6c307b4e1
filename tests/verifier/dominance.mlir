// RUN: backview %s --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{does not dominate this use}}
  %y = arith.addi %x, %x : i32
  // expected-note @+1 {{defined here}}
  %x = arith.constant 1 : i32
  return
}

// -----

func.func @f(%c: i1) -> i32 {
  cf.cond_br %c, ^left, ^join
^left:
  // expected-note @+1 {{defined here}}
  %x = arith.constant 1 : i32
  cf.br ^join
^join:
  // expected-error @+1 {{does not dominate this use}}
  return %x : i32
}

// -----

func.func @f() {
  // expected-note @+1 {{defined here}}
  %x = scf.execute_region -> i32 {
    // expected-error @+1 {{does not dominate this use}}
    scf.yield %x : i32
  }
  return
}

// -----

// expected-note @+1 {{defined here}}
%x = arith.constant 1 : i32
"func.func"() <{function_type = () -> i32, sym_name = "f"}> ({
  // expected-error @+1 {{defined outside the isolated `func.func`}}
  "func.return"(%x) : (i32) -> ()
}) : () -> ()

// -----

func.func @defined_in_a_later_region() {
  // expected-error @+1 {{its definition does not dominate this use}}
  %sum = arith.addi %x, %x : i32
  scf.execute_region {
    %x = arith.constant 1 : i32
    scf.yield
  }
  return
}
