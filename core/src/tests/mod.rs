//! Tests that need the crate's insides and several of its layers.

mod history;
mod layers;
mod limits;
mod steps;

use crate::dialects::registry;
use crate::ir::Ir;
use crate::syntax::{Source, parse};

fn program(text: &str) -> Ir {
    let (ir, outcome) = parse(registry(), &Source::new("test.mlir", text.to_owned()));
    outcome.unwrap();
    ir
}
