//! Who owns each buffer of a block, op by op.

use rustc_hash::{FxHashMap, FxHashSet};

use super::exits::split_switch_edges;
use super::frees::MANUAL;
use super::liveness::{captured, live_in};
use super::ownership::{Plan, pad_result_attrs, returns_out_parameter};
use crate::interfaces::Callee;
use crate::ir::{Attr, Block, Op, OpSpec, Region, Trait, Type, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

/// What the blocks of one region tell each other.
#[derive(Default)]
pub struct Handover {
    live_in: FxHashMap<Block, Vec<Value>>,
    /// The flag that each buffer has at the end of the block that defines it. It holds for as long as the buffer is live.
    pub flags: FxHashMap<Value, Value>,
    /// What each result of an op that was rebuilt with flags has become.
    renamed: FxHashMap<Value, Value>,
}

impl Handover {
    pub fn live_in(&self, block: Block) -> Vec<Value> {
        let buffers = self.live_in.get(&block).into_iter().flatten();
        buffers.map(|buffer| *self.renamed.get(buffer).unwrap_or(buffer)).collect()
    }
}

/// One block, as far as it has been gone through.
pub struct Owner<'a> {
    pub block: Block,
    pub plan: &'a Plan,
    pub handover: &'a mut Handover,
    /// Whether the block owns each buffer. One that is not here has no single flag.
    pub flags: FxHashMap<Value, Value>,
    /// The buffers that the block may have to free.
    pub candidates: Vec<Value>,
}

pub fn deallocate(rw: &mut Rewriter, function: Op, plan: &Plan) {
    deallocate_region(rw, rw.regions(function)[0], plan);
}

/// A block comes after those that define what it uses, and after those inside it.
fn deallocate_region(rw: &mut Rewriter, region: Region, plan: &Plan) {
    let mut blocks: Vec<Block> = rw.blocks(region).collect();
    if blocks.len() > 1 {
        blocks.iter().for_each(|&block| split_switch_edges(rw, block));
        blocks = rw.reverse_post_order(region);
        let reachable: FxHashSet<Block> = blocks.iter().copied().collect();
        blocks.extend(rw.blocks(region).filter(|block| !reachable.contains(block)));
    }
    let mut handover = Handover { live_in: live_in(rw, region), ..Handover::default() };
    for block in blocks {
        let ops: Vec<Op> = rw.ops(block).collect();
        for &op in &ops {
            if !rw.is_callable(op) && !rw.has_trait(op, Trait::SymbolTable) {
                rw.regions(op).to_vec().into_iter().for_each(|inner| deallocate_region(rw, inner, plan));
            }
        }
        let mut owner =
            Owner { block, plan, handover: &mut handover, flags: FxHashMap::default(), candidates: Vec::new() };
        owner.enter(rw);
        for &op in &ops {
            owner.follow(rw, op);
        }
        owner.leave(rw);
    }
}

pub fn buffers_among(rw: &Rewriter, values: &[Value]) -> Vec<Value> {
    values.iter().copied().filter(|&value| rw.is_buffer(value)).collect()
}

impl Owner<'_> {
    pub fn may_own(&mut self, buffer: Value, flag: Value) {
        self.flags.insert(buffer, flag);
        self.candidates.push(buffer);
    }

    fn constant_at_start(&self, rw: &mut Rewriter, value: Attr) -> Value {
        rw.at(Cursor::start_of(rw, self.block), |rw| rw.literal(value))
    }

    fn enter(&mut self, rw: &mut Rewriter) {
        let Some(parent) = rw.block_owner(self.block) else { return };
        rw.focus(rw.first_op(self.block).unwrap_or(parent));
        rw.cursor = Cursor::start_of(rw, self.block);
        let borrowed = captured(rw, self.block);
        if !borrowed.is_empty() {
            self.flags.extend(borrowed.iter().map(|&buffer| (buffer, rw.literal(Attr::FALSE))));
            rw.step("Borrow from outside", |_| {
                msg!(
                    "A region never owns what it uses from outside, so the body of this {} will not free {}.",
                    parent,
                    borrowed
                )
            });
        }
        for buffer in self.handover.live_in(self.block) {
            // In a block that nothing leads to, a buffer may be used before its own block has been gone through.
            if let Some(&flag) = self.handover.flags.get(&buffer) {
                self.may_own(buffer, flag);
            }
        }
        let arguments = buffers_among(rw, rw.args(self.block));
        if arguments.is_empty() {
            return;
        }
        if rw.is_callable(parent) && rw.is_entry_block(self.block) {
            arguments.iter().for_each(|&buffer| self.may_own(buffer, rw.literal(Attr::FALSE)));
            rw.step("Borrow the arguments", |_| {
                msg!("The caller owns {}, and a function never frees an argument.", arguments)
            });
        } else {
            for &buffer in &arguments {
                let flag = rw.add_arg(self.block, Type::I1, rw.value_loc(buffer));
                rw.name_value(flag, |ir| format!("owns_{}", ir.value_name(buffer).map_or("it", |name| ir.text(name))));
                self.may_own(buffer, flag);
            }
            let flags: Vec<Value> = arguments.iter().map(|buffer| self.flags[buffer]).collect();
            rw.step("Receive ownership", |_| {
                msg!(
                    "Whether this block owns {} depends on where control came from. It learns that from {}.",
                    arguments,
                    flags
                )
            });
        }
    }

    fn follow(&mut self, rw: &mut Rewriter, op: Op) {
        rw.focus(op);
        if rw.is_region_branch(op) || rw.is_loop_like(op) {
            self.follow_regions(rw, op);
        } else if rw.callee(op).is_some() {
            self.follow_call(rw, op);
        } else if let Some(buffer) = rw.freed_buffer(op) {
            self.follow_free(rw, op, buffer);
        } else {
            buffers_among(rw, rw.results(op)).into_iter().for_each(|buffer| self.follow_result(rw, op, buffer));
        }
    }

    /// Rebuilds `op` with a flag for each buffer that it gives, and gives those buffers and their flags.
    fn add_flag_results(&mut self, rw: &mut Rewriter, op: Op) -> (Vec<Value>, Vec<Value>) {
        let (old, count) = (buffers_among(rw, rw.results(op)), rw.results(op).len());
        if old.is_empty() {
            return (Vec::new(), Vec::new());
        }
        let rebuilt = rw.add_results(op, &vec![Type::I1; old.len()]);
        pad_result_attrs(rw, rebuilt, old.len());
        let (buffers, flags) = (buffers_among(rw, rw.results(rebuilt)), rw.results(rebuilt)[count..].to_vec());
        for ((&old, &buffer), &flag) in old.iter().zip(&buffers).zip(&flags) {
            self.handover.renamed.insert(old, buffer);
            if !self.plan.manual.contains(&old) {
                self.may_own(buffer, flag);
            }
        }
        (buffers, flags)
    }

    fn follow_regions(&mut self, rw: &mut Rewriter, op: Op) {
        let unowned = self.constant_at_start(rw, Attr::FALSE);
        let passed = rw.region_successor_operands(op).to_vec();
        let lent = buffers_among(rw, &passed);
        if !lent.is_empty() {
            rw.set_region_successor_operands(op, &[passed, vec![unowned; lent.len()]].concat());
        }
        let (buffers, flags) = self.add_flag_results(rw, op);
        rw.step("Lend to a region", |_| {
            let lending = match lent.is_empty() {
                true => msg!("This block keeps its own buffers while the {} runs.", op),
                false => msg!("The {} only borrows {}, so the flag that goes in is false.", op, lent),
            };
            match buffers.is_empty() {
                true => lending,
                false => msg!("{} Whether this block owns {} afterwards comes out as {}.", lending, buffers, flags),
            }
        });
    }

    fn follow_call(&mut self, rw: &mut Rewriter, call: Op) {
        let callee = rw.resolve_callable(call, &self.plan.symbols);
        if matches!(rw.callee(call), Some(Callee::Symbol(_)))
            && callee.is_some_and(|it| self.plan.dynamic.contains(&it))
        {
            let (buffers, flags) = self.add_flag_results(rw, call);
            if !buffers.is_empty() {
                rw.step("Ask the callee", |_| {
                    msg!("The callee says with {} whether this block owns {}.", flags, buffers)
                });
            }
            return;
        }
        let (owned, mut taken) = (rw.literal(Attr::TRUE), Vec::new());
        for buffer in buffers_among(rw, rw.results(call)) {
            let is_lent_back = callee.is_some_and(|it| returns_out_parameter(rw, it, rw.value_position(buffer)));
            if is_lent_back || self.plan.manual.contains(&buffer) {
                self.flags.insert(buffer, rw.literal(Attr::FALSE));
            } else {
                self.may_own(buffer, owned);
                taken.push(buffer);
            }
        }
        rw.step("Lend to a callee", |_| match taken.is_empty() {
            true => msg!("A callee only borrows its arguments, and this one hands nothing over."),
            false => {
                msg!("A callee only borrows its arguments, and hands over what it returns: this block owns {}.", taken)
            }
        });
    }

    fn follow_free(&mut self, rw: &mut Rewriter, op: Op, buffer: Value) {
        if let Some(&flag) = self.flags.get(&buffer).filter(|_| rw.attr(op, MANUAL).is_some()) {
            let truth = rw.literal(Attr::TRUE);
            let is_unowned = rw.arith("arith.xori", flag, truth);
            let message = rw.string_attr("expected that the block does not have ownership");
            rw.insert(OpSpec::new("cf.assert").operand(is_unowned).prop("msg", message));
        }
        rw.step("Keep a free", |_| msg!("The program frees {} itself, so no block may own it.", buffer));
    }

    fn follow_result(&mut self, rw: &mut Rewriter, op: Op, buffer: Value) {
        if rw.is_allocation(buffer) {
            let is_on_stack = rw.allocates_on_stack(op);
            let is_owned = !is_on_stack && rw.attr(op, MANUAL).is_none() && !self.plan.manual.contains(&buffer);
            let flag = self.constant_at_start(rw, Attr::bool(is_owned));
            self.flags.insert(buffer, flag);
            self.candidates.extend(is_owned.then_some(buffer));
            return match (is_owned, is_on_stack) {
                (true, _) => rw.step("Own an allocation", |_| {
                    msg!("This block makes {} and so owns it: it must free it or hand it on.", buffer)
                }),
                (_, true) => rw.step(UNOWNED, |_| msg!("No block owns {}: the stack frees it.", buffer)),
                _ => rw.step(UNOWNED, |_| msg!("No block owns {}: the program decides how long it lives.", buffer)),
            };
        }
        let is_derived = rw.view_source(buffer).is_some() || rw.is_select_like(op);
        let sources = buffers_among(rw, rw.operands(op)).into_iter().filter(|_| is_derived);
        let flags: Vec<Option<Value>> = sources.map(|source| self.flags.get(&source).copied()).collect();
        let Some(&first) = flags.first() else {
            self.flags.insert(buffer, rw.literal(Attr::FALSE));
            return rw.step(UNOWNED, |_| msg!("{} is memory from elsewhere, which this block does not own.", buffer));
        };
        let agree = |(a, b): (Value, Value)| a == b || rw.constant(a).is_some() && rw.constant(a) == rw.constant(b);
        if let Some(flag) = first.filter(|_| flags.iter().all(|&other| first.zip(other).is_some_and(agree))) {
            self.flags.insert(buffer, flag);
        }
    }
}

const UNOWNED: &str = "Leave a buffer unowned";
