// RUN: backview %s --mlir-print-local-scope --split-input-file --verify-diagnostics
// DIFFERS: MLIR loses imaginary parts and unknown properties, and cannot read back the lowest integer in a map.

"t.complex_booleans"() {value = dense<[(true, true), (false, true)]> : tensor<2xcomplex<i1>>} : () -> ()
"t.lowest"() {map = affine_map<(i) -> (-9223372036854775808, i + (-9223372036854775807 - 1))>} : () -> ()

// -----

// expected-error @+1 {{a pair is not a value}}
"t.op"() {a = dense<[(1, 2)]> : tensor<1xi8>} : () -> ()

// -----

// expected-warning @+1 {{has no property `valeu` in MLIR 22; it is kept as the attribute `valeu`}}
%0 = "ub.poison"() <{valeu = #ub.poison}> : () -> i8
%1 = "ub.poison"() <{valeu = "warned of once"}> : () -> i8
// expected-warning @+1 {{kept as the attribute `arith.novel`}}
%2 = "arith.addi"(%0, %1) <{novel = 1}> {novel = 2} : (i8, i8) -> i8
// expected-warning @+1 {{kept as the attribute `builtin.novel`}}
"builtin.module"() <{novel}> ({
^bb0:
}) : () -> ()

// -----

// expected-warning @+2 {{has no property `valeu`}}
// expected-error @+1 {{needs the attribute `value`}}
%0 = "arith.constant"() <{valeu = 1 : i8}> : () -> i8
