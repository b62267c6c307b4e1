// RUN: backview %s --mlir-to-cpp=file --split-input-file --verify-diagnostics
// DIFFERS: only Backview makes a whole file.

func.func @not_lowered(%a: i32) -> i32 {
  // expected-error @+1 {{`arith.addi` cannot be written as C}}
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}

// -----

// expected-error @+1 {{a value of type `memref<4xf32>`, which C has no type for}}
func.func private @takes_a_memref(memref<4xf32>)

// -----

// expected-error @+1 {{would point to `!emitc.array<2xi8>`}}
func.func private @points_to_an_array(!emitc.ptr<!emitc.array<2xi8>>)

// -----

// expected-error @+1 {{C passes only values}}
func.func private @takes_a_place(!emitc.lvalue<i8>)

// -----

func.func @passes_an_array(%a: !emitc.array<2xi8>) {
  cf.br ^next(%a : !emitc.array<2xi8>)
// expected-error @+1 {{which C cannot assign}}
^next(%b: !emitc.array<2xi8>):
  return
}

// -----

func.func @odd_argument() {
  // expected-error @+1 {{has the attribute `unit`}}
  emitc.call_opaque "f"() {args = [unit]} : () -> ()
  return
}

// -----

// expected-error @+1 {{repeats one value more than}}
emitc.global @ones : !emitc.array<100000000xi8> = dense<1>

// -----

// expected-error @+1 {{stands outside a function}}
emitc.call_opaque "f"() : () -> ()

// -----

module {
  emitc.global @twice : i8
}
module {
  // expected-error @+1 {{share one namespace}}
  emitc.global @twice : i8
}
