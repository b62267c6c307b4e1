// RUN: backview %s --mlir-print-local-scope
// DIFFERS: MLIR loses the imaginary parts, cannot read the map that it prints, and overflows when it prints the other.

"t.complex_booleans"() {value = dense<[(true, true), (false, true)]> : tensor<2xcomplex<i1>>} : () -> ()
"t.lowest"() {map = affine_map<(i) -> (-9223372036854775808, i + (-9223372036854775807 - 1))>} : () -> ()
