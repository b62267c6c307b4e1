//! The check goes by what a pass declares about a signature, and guesses nothing.

use super::program;
use crate::check::{Conclusion, compare};
use crate::exec::{Program, SignatureMaps};
use crate::rewrite::SignatureChange;

const RETURNS_TWO: &str = "
func.func @f(%a: i32, %b: i32) -> (memref<i32>, memref<i32>) {
  %first = memref.alloc() : memref<i32>
  %second = memref.alloc() : memref<i32>
  memref.store %a, %first[] : memref<i32>
  memref.store %b, %second[] : memref<i32>
  return %first, %second : memref<i32>, memref<i32>
}";

/// The out-parameters are in the opposite order of the results.
const FILLS_TWO: &str = "
func.func @f(%a: i32, %b: i32, %second: memref<i32>, %first: memref<i32>) {
  memref.store %a, %first[] : memref<i32>
  memref.store %b, %second[] : memref<i32>
  return
}";

fn verdict(before: &str, after: &str, changes: &[SignatureChange]) -> &'static str {
    let [before, after] = [before, after].map(|text| Program::compile(&program(text)));
    let signature_maps = SignatureMaps::default().then(&before.outline, &after.outline, |_, _| changes.to_vec());
    match compare(&before, &after, &signature_maps, None) {
        Conclusion::Same { .. } => "same",
        Conclusion::Different(..) => "different",
        Conclusion::Unknown(_) => "unknown",
    }
}

#[test]
fn results_are_looked_for_where_they_are_declared_to_be() {
    let extended = |order: [usize; 2]| SignatureChange::none(2, 2).with_out_parameters(order);
    let dropped = SignatureChange::none(4, 2).without_results([(0, None), (1, None)]);
    assert_eq!(verdict(RETURNS_TWO, FILLS_TWO, &[extended([1, 0]), dropped.clone()]), "same");
    assert_eq!(verdict(RETURNS_TWO, FILLS_TWO, &[extended([0, 1]), dropped]), "different");
    // What is not declared, or does not add up, is not followed.
    assert_eq!(verdict(RETURNS_TWO, FILLS_TWO, &[]), "unknown");
    assert_eq!(verdict(RETURNS_TWO, FILLS_TWO, &[extended([1, 0])]), "unknown");
}

#[test]
fn a_tensor_may_become_a_buffer_or_an_out_parameter() {
    let tensors = "func.func @f(%t: tensor<2xi32>) -> tensor<2xi32> { return %t : tensor<2xi32> }";
    assert_eq!(verdict(tensors, &tensors.replace("tensor", "memref"), &[]), "same");

    let copy = "memref.copy %t, %out : memref<2xi32> to memref<2xi32>";
    let buffers = |body| format!("func.func @f(%t: memref<2xi32>, %out: memref<2xi32>) {{\n{body}\nreturn\n}}");
    let change = [SignatureChange::none(1, 1).with_out_parameters([0]).without_results([(0, None)])];
    assert_eq!(verdict(tensors, &buffers(copy), &change), "same");
    assert_eq!(verdict(tensors, &buffers(""), &change), "different");
}

#[test]
fn an_argument_that_is_taken_apart_is_not_passed_as_it_was() {
    let whole = "func.func @f(%a: i64, %b: i32) -> i32 { return %b : i32 }";
    let halves = "func.func @f(%low: i32, %high: i32, %b: i32) -> i32 { return %b : i32 }";
    let change = SignatureChange { arguments: vec![0..2, 2..3], ..SignatureChange::none(3, 1) };
    assert_eq!(verdict(whole, halves, &[change]), "unknown");
}
