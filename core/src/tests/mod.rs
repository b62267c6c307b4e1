//! Tests that need the crate's insides and several of its layers.

mod catalogue;
mod conversion;
mod formats;
mod history;
mod layers;
mod limits;
mod primitives;
mod prover;
mod signatures;
mod steps;
mod toy_dialect;

use crate::dialects::registry;
use crate::ir::Ir;
use crate::passes::{PASSES, Pass};
use crate::syntax::{Source, parse};

fn pass(name: &str) -> &'static Pass {
    PASSES.iter().find(|pass| pass.name == name).unwrap()
}

fn program(text: &str) -> Ir {
    let (ir, outcome) = parse(registry(), &Source::new("test.mlir", text.to_owned()));
    outcome.unwrap();
    ir
}
