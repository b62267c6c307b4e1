//! Works out the type of each tensor's buffer before any op is rewritten, since a loop's body needs those of its arguments.

use rustc_hash::FxHashMap;

use super::Settings;
use super::units::{blocks_in_order, lies_apart};
use crate::dialects::bufferization::fully_dynamic;
use crate::interfaces::BufferizationState;
use crate::ir::{Ir, Op, Trait, Value};

/// A block argument whose type has changed this often gets the fully dynamic layout, which ends any cycle.
const MOST_CHANGES: usize = 3;

/// Fills `state.types`, and gives the ops of the unit that take or give tensors, each after those inside it.
pub(super) fn infer(ir: &Ir, state: &mut BufferizationState, settings: &Settings, root: Op) -> Vec<Op> {
    state.types.clear();
    let mut inference = Inference { ir, state, settings, ops: Vec::new(), pending: Vec::new() };
    inference.visit(root);
    inference.settle();
    inference.ops
}

/// Works out the type of one tensor from those of its op's operands, and tells whether that is news.
pub(super) fn update(ir: &Ir, state: &mut BufferizationState, settings: &Settings, tensor: Value) -> bool {
    let ty = match settings.interface(ir, ir.owner_of(tensor)) {
        Some(interface) => (interface.buffer_type)(ir, state, tensor),
        None => state.unknown_layout.buffer_type(ir, ir.type_of(tensor)),
    };
    state.types.insert(tensor, ty) != Some(ty)
}

struct Inference<'a> {
    ir: &'a Ir,
    state: &'a mut BufferizationState,
    settings: &'a Settings<'a>,
    ops: Vec<Op>,
    /// The tensors to look at again. At first those are the block arguments, to which a loop may come back.
    pending: Vec<Value>,
}

impl Inference<'_> {
    fn visit(&mut self, op: Op) {
        let (ir, first_inside) = (self.ir, self.pending.len());
        for &region in ir.regions(op) {
            let (only, several) = match ir.only_block(region) {
                Some(block) => (Some(block), Vec::new()),
                None => (None, blocks_in_order(ir, region)),
            };
            for block in only.into_iter().chain(several) {
                for &argument in ir.args(block).iter().filter(|&&argument| ir.is_tensor_value(argument)) {
                    update(ir, self.state, self.settings, argument);
                    self.pending.push(argument);
                }
                ir.ops(block)
                    .filter(|&inner| !lies_apart(ir, inner, self.settings))
                    .for_each(|inner| self.visit(inner));
            }
        }
        let passes_tensors_inside =
            self.pending.len() > first_inside && ir.regions(op).iter().any(|&it| ir.has_several_blocks(it));
        if ir.has_tensor_semantics(op) || passes_tensors_inside {
            for &result in ir.results(op).iter().filter(|&&result| ir.is_tensor_value(result)) {
                update(ir, self.state, self.settings, result);
            }
            self.ops.push(op);
        }
    }

    /// Goes through the tensors in the order of their definitions, so that one sweep carries a change all the way.
    fn settle(&mut self) {
        let (ir, mut changes) = (self.ir, FxHashMap::<Value, usize>::default());
        let mut pending: std::collections::BTreeSet<Value> = self.pending.drain(..).collect();
        while let Some(tensor) = pending.pop_first() {
            let count = changes.get(&tensor).copied().unwrap_or(0);
            if count >= MOST_CHANGES || !update(ir, self.state, self.settings, tensor) {
                continue;
            }
            if ir.defining_op(tensor).is_none() || !ir.defining_block(tensor).is_some_and(|block| has_order(ir, block))
            {
                changes.insert(tensor, count + 1);
            }
            if count + 1 == MOST_CHANGES {
                let space = ir.memory_space(self.state.buffer_type(ir, tensor));
                self.state.types.insert(tensor, fully_dynamic(ir, ir.type_of(tensor), space));
            }
            for user in ir.users(tensor) {
                let is_exit = ir.has_trait(user, Trait::Terminator) && ir.successors(user).is_empty();
                let holder = if is_exit { ir.parent_op(user).filter(|&op| !ir.is_callable(op)) } else { Some(user) };
                let received = ir.successors(user).iter().flat_map(|&block| ir.args(block)).copied();
                let defined = holder.into_iter().flat_map(|op| ir.values_defined_by(op));
                pending.extend(defined.chain(received).filter(|value| self.state.types.contains_key(value)));
            }
        }
    }
}

/// Whether no op of `block` can use its own result, as it can in a graph region or in a block that is never reached.
fn has_order(ir: &Ir, block: crate::ir::Block) -> bool {
    ir.is_entry_block(block) && !ir.block_region(block).is_some_and(|region| ir.is_graph_region(region))
}
