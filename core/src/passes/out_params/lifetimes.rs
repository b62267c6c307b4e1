//! Where a buffer that nothing frees can be allocated and freed.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::summary::Context;
use crate::analysis::{Dominance, Origin, Subject};
use crate::ir::{Block, Ir, Op, Region, Value};

pub(super) struct Lifetime {
    /// The block at whose start the buffer is made, if it has to be made earlier than it is.
    pub(super) start: Option<Block>,
    /// The blocks at whose ends it is freed.
    pub(super) ends: Vec<Block>,
}

pub(super) struct Lifetimes<'a> {
    cx: &'a Context<'a>,
    dominance: Dominance,
    /// The origins that some alias takes to another block. The others need no search of their own.
    travelling: OnceCell<FxHashMap<Origin, ()>>,
}

impl<'a> Lifetimes<'a> {
    pub(super) fn new(cx: &'a Context) -> Self {
        Lifetimes { cx, dominance: Dominance::default(), travelling: OnceCell::new() }
    }

    /// The lifetime of `buffer`, which `definition` defines and which neither escapes nor is freed. `None` if several may be needed at once.
    pub(super) fn of(&self, definition: Op, buffer: Value, can_be_made_earlier: bool) -> Option<Lifetime> {
        let (ir, origin) = (self.cx.ir, Origin::Made(buffer));
        let block = ir.parent_block(definition)?;
        let travels = self.travelling.get_or_init(|| self.find_travelling()).contains_key(&origin);
        let aliases = if travels { self.cx.buffers.aliases(origin) } else { Vec::new() };
        let is_local = |&alias: &Value| {
            let maker = ir.defining_op(alias).or_else(|| ir.block_owner(ir.defining_block(alias)?));
            maker.is_some_and(|op| ancestor_in(ir, op, block).is_some()) && is_used_only_in(ir, alias, block)
        };
        if aliases.iter().all(is_local) {
            return Some(Lifetime { start: None, ends: vec![block] });
        }

        // One buffer serves for all that runs in the innermost region that no alias leaves.
        let mut regions = ir.ancestors(definition).filter_map(|op| ir.parent_region(op));
        let region = regions.find(|&region| aliases.iter().all(|&alias| is_new_in(ir, alias, region)))?;
        let is_overwritten =
            |&alias: &Value| self.dominance.is_available(ir, alias, definition) && !is_dead_at(ir, alias, definition);
        let start = ir.entry_block(region).filter(|&entry| entry != block);
        if start.is_some() && !can_be_made_earlier || aliases.iter().any(is_overwritten) {
            return None;
        }
        let ends = ir.blocks(region).filter(|&block| ir.block_successors(block).is_empty()).collect();
        Some(Lifetime { start, ends })
    }

    fn find_travelling(&self) -> FxHashMap<Origin, ()> {
        let ir = self.cx.ir;
        let travels = |&&(source, target): &&(Subject, Value)| {
            let block = ir.defining_block(target);
            matches!(source, Subject::Value(source) if ir.defining_block(source) != block || ir.defining_op(target).is_none())
                || block.is_none_or(|block| !is_used_only_in(ir, target, block))
        };
        let flows = self.cx.buffers.flows().iter().filter(travels);
        self.cx.buffers.first_reached(flows.map(|&(source, _)| (source, ())))
    }
}

/// The op of `block` that is `op` or holds it.
fn ancestor_in(ir: &Ir, op: Op, block: Block) -> Option<Op> {
    ir.ancestors(op).find(|&around| ir.parent_block(around) == Some(block))
}

fn is_used_only_in(ir: &Ir, value: Value, block: Block) -> bool {
    ir.users(value).all(|user| ancestor_in(ir, user, block).is_some())
}

/// Whether `value` is defined in `region`, and is not one of its arguments.
fn is_new_in(ir: &Ir, value: Value, region: Region) -> bool {
    match (ir.defining_op(value), ir.defining_block(value)) {
        (Some(op), _) => ir.ancestor_in(op, region).is_some(),
        (None, Some(block)) if ir.block_region(block) == Some(region) => !ir.is_entry_block(block),
        (None, block) => block.and_then(|it| ir.ancestor_in(ir.block_owner(it)?, region)).is_some(),
    }
}

/// Whether `value`, which is defined before `op`, is sure to have had its last use when `op` starts.
fn is_dead_at(ir: &Ir, value: Value, op: Op) -> bool {
    let Some(block) = ir.defining_block(value) else { return false };
    let limit = ancestor_in(ir, op, block);
    let is_earlier = |user| limit.is_none_or(|limit| user != limit && ir.is_before(user, limit));
    ir.users(value).all(|user| ancestor_in(ir, user, block).is_some_and(is_earlier))
}
