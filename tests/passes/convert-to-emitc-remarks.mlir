// RUN: backview %s --convert-to-emitc --split-input-file --verify-diagnostics
// DIFFERS: MLIR converts some of these into invalid IR, and fails.

// expected-remark @below {{`memref<?xf32>` has a shape that is known only at run time}}
func.func private @dynamic(memref<?xf32>)
// expected-remark @below {{C has no type for `i7`}}
func.func private @odd_width(i7)
// expected-remark @below {{C has no array for `memref<f32>`}}
func.func private @rank_zero(memref<f32>)
// expected-remark @below {{C cannot assign or return the array}}
func.func private @returns_array() -> memref<4xf32>
// expected-remark @below {{`convert-to-emitc=complete` goes on}}
func.func private @two_results() -> (i32, i32)
// expected-remark @below {{it is used as a value}}
func.func private @address_taken()

func.func @ops(%a: i32, %x: f64, %i: index, %t: tensor<2xi32>) {
  // expected-remark @below {{run `lower-affine` first}}
  %0 = affine.apply affine_map<(i) -> (i + 1)>(%i)
  // expected-remark @below {{run `arith-expand` first}}
  %1 = arith.floordivsi %0, %i : index
  // expected-remark @below {{C has no such operator on `tensor<2xi32>`}}
  %2 = arith.addi %t, %t : tensor<2xi32>
  // expected-remark @below {{a C cast takes no rounding mode}}
  %3 = arith.truncf %x upward : f64 to f32
  // expected-remark @below {{what it names is not converted}}
  %4:2 = call @two_results() : () -> (i32, i32)
  // expected-remark @below {{C has no type for}}
  %5 = constant @address_taken : () -> ()
  // expected-remark @below {{this pass has no pattern for it}}
  "other.op"() : () -> ()
  return
}

// -----

// expected-remark @below {{an operand of an `affine.for` would no longer be affine}}
func.func @affine_operands(%n: index) {
  // expected-remark @below {{run `lower-affine` first}}
  affine.for %i = 0 to %n {
    // expected-remark @below {{would no longer be affine}}
    %twice = arith.addi %n, %n : index
    // expected-remark @below {{run `lower-affine` first}}
    affine.for %j = 0 to %twice {
    }
  }
  return
}
