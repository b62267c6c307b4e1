// RUN: backview %s --mlir-print-local-scope --split-input-file --verify-diagnostics
// DIFFERS: MLIR loses imaginary parts, cannot read back the lowest integer in a map, and takes a pair for two elements.

"t.complex_booleans"() {value = dense<[(true, true), (false, true)]> : tensor<2xcomplex<i1>>} : () -> ()
"t.lowest"() {map = affine_map<(i) -> (-9223372036854775808, i + (-9223372036854775807 - 1))>} : () -> ()

// -----

// expected-error @+1 {{a pair is not a value}}
"t.op"() {a = dense<[(1, 2)]> : tensor<1xi8>} : () -> ()
