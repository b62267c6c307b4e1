// RUN: backview %s --mlir-print-local-scope --split-input-file --verify-diagnostics
// DIFFERS: MLIR loses imaginary parts and unknown properties, and cannot read back the lowest integer in a map.

"t.complex_booleans"() {value = dense<[(true, true), (false, true)]> : tensor<2xcomplex<i1>>} : () -> ()
"t.lowest"() {map = affine_map<(i) -> (-9223372036854775808, i + (-9223372036854775807 - 1))>} : () -> ()

// -----

// expected-error @+1 {{a pair is not a value}}
"t.op"() {a = dense<[(1, 2)]> : tensor<1xi8>} : () -> ()

// -----

// expected-error @+1 {{has no property `valeu`}}
%0 = "ub.poison"() <{valeu = #ub.poison}> : () -> i8
