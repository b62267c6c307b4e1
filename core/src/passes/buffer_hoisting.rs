//! `buffer-hoisting` and `buffer-loop-hoisting`: allocations move up, so that fewer are made and they are simpler to free.

use rustc_hash::FxHashMap;

use super::Pass;
use crate::analysis::{Buffers, Dominance, EffectKind, Origin, Sequence, Takers};
use crate::ir::{Block, Ir, Message, Op, Result, Symbols, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

pub static BLOCKS: Pass = Pass {
    name: "buffer-hoisting",
    summary: "Moves an allocation up to a block that comes before all of its aliases, but not out of a loop.",
    anchor: Some("func.func"),
    options: &[],
    run: |rw, function, _| run(rw, function, &OUT_OF_BRANCHES),
};

pub static LOOPS: Pass = Pass {
    name: "buffer-loop-hoisting",
    summary: "Moves an allocation out of the loops whose rounds can share one buffer.",
    anchor: Some("func.func"),
    options: &[],
    run: |rw, function, _| run(rw, function, &OUT_OF_LOOPS),
};

struct Hoisting {
    title: &'static str,
    reason: fn(Value) -> Message,
    moves_stack_buffers: bool,
    /// The op that the allocation may go before, given the ops that define or use its aliases.
    destination: fn(&mut Function, &Ir, Op, &[Op]) -> Option<Op>,
}

const OUT_OF_BRANCHES: Hoisting = Hoisting {
    title: "Hoist an allocation",
    reason: |buffer| {
        msg!("Aliases of {} leave its block. Made here, it has one owner on every path, and needs no flag.", buffer)
    },
    moves_stack_buffers: false,
    destination: Function::above_branches,
};

const OUT_OF_LOOPS: Hoisting = Hoisting {
    title: "Hoist an allocation out of a loop",
    reason: |buffer| {
        msg!("No alias of {} outlasts its round and its sizes never change, so one buffer serves all rounds.", buffer)
    },
    moves_stack_buffers: true,
    destination: Function::above_loops,
};

#[derive(Default)]
struct Function {
    dominance: Dominance,
    sequence: Sequence,
    immediate_dominators: FxHashMap<Block, Block>,
}

fn run(rw: &mut Rewriter, function: Op, hoisting: &Hoisting) -> Result {
    let is_plain_allocation = |op| {
        let only_allocates = |&buffer: &Value| rw.effects(op).is_some_and(|it| it == [EffectKind::Allocate.on(buffer)]);
        matches!(rw.results(op), [buffer] if rw.is_buffer(*buffer) && only_allocates(buffer))
    };
    let may_move =
        |op| rw.parent_block(op) != rw.body(function) && (hoisting.moves_stack_buffers || !rw.allocates_on_stack(op));
    let mut allocations = rw.find_all_that(function, |op| is_plain_allocation(op) && may_move(op));
    if allocations.is_empty() {
        return Ok(());
    }
    allocations.sort_by_key(|&op| rw.allocates_on_stack(op));
    let (buffers, mut analyses) = (Buffers::of(rw, function, &Symbols::default(), &|_| None), Function::default());
    let mut takers = Takers::default();
    for op in allocations {
        let (buffer, origin) = (rw.result(op), Origin::Made(rw.result(op)));
        let definition = |alias| rw.defining_op(alias).or_else(|| rw.first_op(rw.defining_block(alias)?));
        let places: Vec<Op> =
            buffers.aliases(origin).into_iter().flat_map(|it| rw.users(it).chain(definition(it))).collect();
        let Some(destination) = (hoisting.destination)(&mut analyses, rw, op, &places) else { continue };
        rw.focus(op);
        if let Some(taker) = buffers.accesses(origin).into_iter().find(|access| takers.may_take(rw, access)) {
            rw.step("Leave an allocation in place", |_| {
                msg!(
                    "{} may free or keep {}, so each time that it runs it needs a buffer of its own.",
                    taker.op,
                    buffer
                )
            });
            continue;
        }
        rw.move_op(op, Cursor::Before(destination));
        clamp_sizes(rw, op);
        rw.valid_step(hoisting.title, |_| (hoisting.reason)(buffer))?;
    }
    Ok(())
}

/// The allocation now runs where it did not, as before a loop of no rounds, and a size may be negative there.
fn clamp_sizes(rw: &mut Rewriter, op: Op) {
    rw.cursor = Cursor::Before(op);
    for position in rw.group_range(op, "dynamicSizes") {
        let size = rw.operand(op, position);
        let is_size = rw.defining_op(size).is_some_and(|it| matches!(rw.op_name(it), "memref.dim" | "tensor.dim"));
        if !is_size && rw.constant_int(size).is_none_or(|number| number < 0) {
            let zero = rw.index(0);
            let clamped = rw.arith("arith.maxsi", size, zero);
            rw.set_operand(op, position, clamped);
        }
    }
}

impl Function {
    fn covers(&self, ir: &Ir, block: Block, places: &[Op]) -> bool {
        places.iter().all(|&place| self.dominance.block_dominates(ir, block, place))
    }

    /// Whether branches may lead from the block of `op` back to it.
    fn is_in_cycle(&self, ir: &Ir, op: Op) -> bool {
        ir.parent_op(op).is_some_and(|parent| self.sequence.repeats_within(ir, op, parent))
    }

    fn immediate_dominator(&mut self, ir: &Ir, block: Block) -> Option<Block> {
        if !self.immediate_dominators.contains_key(&block) {
            let region = ir.block_region(block)?;
            let tree = self.dominance.tree(ir, region);
            let edges =
                ir.blocks(region).flat_map(|above| tree.children(above).iter().map(move |&below| (below, above)));
            self.immediate_dominators.extend(edges);
        }
        self.immediate_dominators.get(&block).copied()
    }

    fn above_branches(&mut self, ir: &Ir, allocation: Op, places: &[Op]) -> Option<Op> {
        let mut place = allocation;
        while let Some(above) = self.one_block_up(ir, place, allocation, places) {
            place = above;
        }
        (place != allocation).then_some(place)
    }

    fn one_block_up(&mut self, ir: &Ir, place: Op, allocation: Op, places: &[Op]) -> Option<Op> {
        let block = ir.parent_block(place)?;
        let is_needed = ir.operands(allocation).iter().any(|&size| ir.defining_block(size) == Some(block));
        if is_needed || self.covers(ir, block, places) || self.is_in_cycle(ir, place) {
            return None;
        }
        if ir.is_entry_block(block) {
            return ir.parent_op(place).filter(|&parent| ir.runs_one_region_once(parent));
        }
        ir.last_op(self.immediate_dominator(ir, block)?).filter(|&end| !self.is_in_cycle(ir, end))
    }

    /// The rounds of a loop that is no region branch may run at the same time, and cannot share a buffer.
    fn above_loops(&mut self, ir: &Ir, allocation: Op, places: &[Op]) -> Option<Op> {
        let one_loop_up = |&place: &Op| {
            let parent = ir.parent_op(place).filter(|&it| ir.is_region_branch(it) && !ir.runs_one_region_once(it))?;
            let is_invariant = ir.operands(allocation).iter().all(|&size| !ir.is_defined_inside(size, parent));
            let stays_in_round = self.covers(ir, ir.entry_block(ir.parent_region(place)?)?, places);
            (is_invariant && stays_in_round && !self.is_in_cycle(ir, place)).then_some(parent)
        };
        std::iter::successors(Some(allocation), one_loop_up).skip(1).last()
    }
}
