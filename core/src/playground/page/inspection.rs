//! A closer look at one op, or at one function's control flow.

use serde::{Deserialize, Serialize};

use super::Change;
use crate::playground::Place;

/// The life of one op.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpHistory {
    /// The op's name: `arith.addi`.
    pub name: String,
    /// The op of the source that it is, or that it was made from.
    pub origin: Option<Place>,
    /// The steps that touched it, in order.
    pub events: Vec<OpEvent>,
}

/// What one step did to an op.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpEvent {
    /// The step's number.
    pub step: u32,
    /// The step's title.
    pub title: String,
    /// What happened, with IR between backticks: "created", "moved", "replaced by `%c3`".
    pub what: String,
}

/// A fold or a pattern, tried on one op.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attempt {
    /// The title that its step would have.
    pub pattern: String,
    /// Why it declines, with IR between backticks. `None` if it applies.
    pub refusal: Option<String>,
}

/// The control flow of the function that a selection works in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ControlFlow {
    /// The function's name, without the `@`.
    pub function: String,
    /// Its blocks as the selection found them, in the order of the IR.
    pub before: Vec<FlowBlock>,
    /// Its blocks as the selection left them.
    pub after: Vec<FlowBlock>,
}

/// A block of a control-flow graph.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FlowBlock {
    /// Its label with the names of its arguments: `^bb1(%i, %sum)`.
    pub label: String,
    /// How many ops it holds.
    pub op_count: u32,
    /// The name of its last op.
    pub terminator: String,
    /// What the selection did to it.
    pub change: Option<Change>,
    /// Where it can go.
    pub edges: Vec<FlowEdge>,
}

/// A way from one block to another.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FlowEdge {
    /// The index of the successor among its graph's blocks.
    pub to: u32,
    /// The names of the values that it passes.
    pub operands: Vec<String>,
}
