//! The control-flow graph of a function, before and after.

use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::diff::{Change, outermost};
use crate::document::ViewSettings;
use crate::ir::{Block, Ir, Op, Trait, Value};
use crate::pipeline::Recording;
use crate::syntax::Printer;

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

/// A block as it is drawn, and what must stay the same for it to be unchanged.
struct Node {
    block: Block,
    drawn: FlowBlock,
    args: Vec<Value>,
    ops: Vec<(Op, Vec<Value>, Vec<Block>)>,
}

/// The graph of the function that `steps` work in. Of several, it is the first with more than one block.
pub fn control_flow(recording: &mut Recording, steps: Range<usize>) -> Option<ControlFlow> {
    let points = [steps.start, steps.end];
    let touched = recording.touched(&steps);
    let function = points.into_iter().rev().find_map(|point| {
        let focus: Vec<Op> = recording.steps[steps.clone()].iter().map(|step| step.scope).collect();
        let ir = recording.seek(point);
        let mut candidates = outermost(ir, &touched);
        candidates.extend(focus);
        candidates.dedup();
        candidates.extend((steps.len() != 1).then(|| ir.root()));
        first_with_branches(ir, candidates)
    })?;
    let [mut before, mut after] = points.map(|point| nodes(recording, function, point));
    mark_changes(&mut before, &after, Change::Removed);
    mark_changes(&mut after, &before, Change::Added);
    let [before, after] = [before, after].map(|nodes| nodes.into_iter().map(|node| node.drawn).collect());
    Some(ControlFlow { function: recording.ir.symbol_name(function)?.to_owned(), before, after })
}

fn first_with_branches(ir: &Ir, candidates: Vec<Op>) -> Option<Op> {
    let mut seen = rustc_hash::FxHashSet::default();
    let candidates = candidates.into_iter().filter(|&op| ir.is_live(op) && seen.insert(op));
    let mut functions =
        candidates.flat_map(|op| if ir.has_trait(op, Trait::SymbolTable) { ir.walk(op) } else { vec![op] });
    functions.find(|&op| ir.symbol_name(op).is_some() && ir.body(op).and_then(|entry| ir.next_block(entry)).is_some())
}

fn nodes(recording: &mut Recording, function: Op, point: usize) -> Vec<Node> {
    recording.seek(point);
    let ir = &recording.ir;
    if !ir.is_live(function) {
        return Vec::new();
    }
    let mut printer = Printer::for_op(ir, function, recording.print_options(ViewSettings::default()));
    let indices: FxHashMap<Block, u32> = ir.blocks(ir.regions(function)[0]).zip(0..).collect();
    let nodes = ir.blocks(ir.regions(function)[0]).map(|block| {
        let (args, last) = (ir.args(block), ir.last_op(block));
        printer.successor(block);
        if !args.is_empty() {
            printer.text("(").values(args).text(")");
        }
        let label = printer.take_text();
        let edges = ir.block_successors(block).iter().enumerate().filter_map(|(position, successor)| {
            let operands = ir.successor_operands(last?, position).unwrap_or_default();
            let operands = operands.iter().map(|&value| printer.value(value).take_text()).collect();
            Some(FlowEdge { to: *indices.get(successor)?, operands })
        });
        let ops: Vec<_> = ir.ops(block).map(|op| (op, ir.operands(op).to_vec(), ir.successors(op).to_vec())).collect();
        let terminator = last.map_or("", |op| ir.op_name(op)).to_owned();
        let drawn = FlowBlock { label, op_count: ops.len() as u32, terminator, change: None, edges: edges.collect() };
        Node { block, drawn, args: args.to_vec(), ops }
    });
    nodes.collect()
}

fn mark_changes(nodes: &mut [Node], others: &[Node], if_alone: Change) {
    let others: FxHashMap<Block, &Node> = others.iter().map(|node| (node.block, node)).collect();
    for node in nodes {
        node.drawn.change = match others.get(&node.block) {
            Some(other) => (other.args != node.args || other.ops != node.ops).then_some(Change::Changed),
            None => Some(if_alone),
        };
    }
}
