// RUN: backview %s --convert-scf-to-cf --split-input-file --verify-diagnostics

func.func @no_room_for_blocks(%c: i1) {
  // expected-note @+1 {{this is the op around it}}
  affine.for %i = 0 to 4 {
    // expected-error @+1 {{the `affine.for` around it allows only one}}
    scf.if %c {
    }
  }
  return
}

// -----

func.func @shared_outputs(%t: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{has shared outputs, so it must be bufferized first}}
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<f32> {
    scf.forall.in_parallel {
    }
  }
  return %r : tensor<f32>
}
