// RUN: backview %s

"t.weights"() {
  a = dense_resource<second> : tensor<1xi32>,
  b = dense_resource<"first one"> : tensor<2xi8>,
  c = dense_resource<__elided__> : tensor<1024xf32>} : () -> ()

{-#
  dialect_resources: {
    builtin: {"first one": "0x0100000001ff", unused: "0x0100000000", second: "0x0400000007000000"}
  },
  external_resources: {
    mlir_reproducer: {pipeline: "builtin.module(cse)", disable_threading: true}
  }
#-}
