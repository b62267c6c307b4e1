//! The end of a block: it frees what it owns, but for what is needed afterwards, and hands that on with flags.

use std::iter::zip;

use rustc_hash::FxHashMap;

use super::blocks::{Owner, buffers_among};
use super::liveness::is_switch;
use super::ownership::returns_out_parameter;
use crate::dialects::bufferization::{self, Dealloc, Entry};
use crate::dialects::index_list::OpFoldResult::Static;
use crate::dialects::views::Slice;
use crate::dialects::{cf, memref, scf};
use crate::ir::{Attr, Block, Message, Op, OpParts, Trait, Value, msg};
use crate::rewrite::{Cursor, Rewriter};

const FREE: &str = "Free what the block owns";

/// Gives each edge of a switch a block of its own, which can free what that one path has no use for.
pub fn split_switch_edges(rw: &mut Rewriter, block: Block) {
    let Some(switch) = rw.last_op(block).filter(|&op| is_switch(rw, op)) else { return };
    rw.focus(switch);
    let (region, next) = (rw.block_region(block).expect("the block is in a region"), rw.next_block(block));
    let mut stops = Vec::new();
    for (position, target) in rw.successors(switch).to_vec().into_iter().enumerate() {
        let (stop, passed) = (rw.new_block(), rw.successor_operands(switch, position).unwrap_or_default().to_vec());
        rw.place_block(stop, region, next);
        rw.at(Cursor::EndOf(stop), |rw| rw.insert(cf::br((target, &passed))));
        rw.set_successor_operands(switch, position, &[]);
        stops.push(stop);
    }
    let operands = rw.operands(switch).to_vec();
    let rebuilt = rw.assemble_op(OpParts { operands: &operands, successors: &stops, ..rw.bare_parts(switch) });
    rw.move_op(rebuilt, Cursor::Before(switch));
    rw.note_successor(switch, rebuilt);
    rw.erase_op(switch);
    rw.step("Give each case a block", |_| {
        msg!("Each path from this {} may own other buffers, and needs a place to free them.", switch)
    });
}

impl Owner<'_> {
    pub fn leave(&mut self, rw: &mut Rewriter) {
        let Some(last) = rw.last_op(self.block) else { return };
        rw.focus(last);
        if !rw.might_have_trait(last, Trait::Terminator) {
            rw.cursor = Cursor::EndOf(self.block);
            self.free_all_but(rw, &[]);
        } else if rw.is_conditional_branch(last) {
            self.leave_conditionally(rw, last);
        } else if let Some(&successor) = rw.successors(last).first() {
            let passed = rw.successor_operands(last, 0).unwrap_or_default().to_vec();
            let dealloc = Dealloc { entries: self.entries(rw), retained: self.needed(rw, &passed, successor) };
            let flags = dealloc.insert(rw);
            self.hand_over(rw, zip(dealloc.retained.iter().copied(), flags.iter().copied()));
            rw.set_successor_operands(last, 0, &with_flags(rw, &passed, &flags));
            rw.step(FREE, |_| self.reason(&dealloc.retained));
        } else {
            self.leave_region(rw, last);
        }
    }

    fn reason(&self, retained: &[Value]) -> Message {
        match (&self.candidates[..], retained) {
            ([], _) => msg!("The block owns nothing, so it frees nothing and hands on no ownership."),
            (owned, []) => {
                msg!("Nothing after this block needs {}, so it frees each whose flag says that it owns it.", owned)
            }
            (owned, _) => msg!(
                "The block may own {}. It frees what it does own, except for the memory of {}, whose ownership goes on.",
                owned,
                retained
            ),
        }
    }

    /// A view cannot be freed, so each candidate is listed by its base buffer.
    fn entries(&self, rw: &mut Rewriter) -> Vec<Entry> {
        self.candidates.iter().map(|&buffer| (base_of(rw, buffer), self.flags[&buffer])).collect()
    }

    /// The buffers that `successor` gets as arguments, and then those that it or a later block uses by name.
    fn needed(&self, rw: &Rewriter, passed: &[Value], successor: Block) -> Vec<Value> {
        [buffers_among(rw, passed), self.handover.live_in(successor)].concat()
    }

    fn hand_over(&mut self, rw: &Rewriter, flags: impl IntoIterator<Item = (Value, Value)>) {
        let block = Some(self.block);
        self.handover.flags.extend(flags.into_iter().filter(|&(buffer, _)| rw.defining_block(buffer) == block));
    }

    /// Gives a flag for each of `retained`.
    fn free_all_but(&self, rw: &mut Rewriter, retained: &[Value]) -> Vec<Value> {
        if self.candidates.is_empty() && retained.is_empty() {
            return Vec::new();
        }
        let flags = Dealloc { entries: self.entries(rw), retained: retained.to_vec() }.insert(rw);
        rw.step(FREE, |_| self.reason(retained));
        flags
    }

    /// Each successor has a deallocation of its own, which frees nothing unless that successor is taken.
    fn leave_conditionally(&mut self, rw: &mut Rewriter, branch: Op) {
        let (condition, entries) = (rw.operand(branch, 0), self.entries(rw));
        let mut sides = Vec::new();
        for (position, successor) in rw.successors(branch).to_vec().into_iter().enumerate() {
            let if_taken = |&(buffer, flag): &Entry| {
                let negation = (position == 1).then(|| rw.literal(Attr::TRUE));
                let is_taken = negation.map_or(condition, |truth| rw.arith("arith.xori", truth, condition));
                (buffer, rw.arith("arith.andi", flag, is_taken))
            };
            let entries = entries.iter().map(if_taken).collect();
            let passed = rw.successor_operands(branch, position).unwrap_or_default().to_vec();
            let dealloc = Dealloc { entries, retained: self.needed(rw, &passed, successor) };
            let flags = dealloc.insert(rw);
            rw.set_successor_operands(branch, position, &with_flags(rw, &passed, &flags));
            sides.push(zip(dealloc.retained, flags).collect::<Vec<_>>());
        }
        let mut flags: FxHashMap<Value, Value> = sides[0].iter().copied().collect();
        let mut if_true = flags.clone();
        for &(buffer, if_false) in &sides[1] {
            match if_true.remove(&buffer) {
                Some(if_true) => _ = flags.insert(buffer, rw.choose(condition, if_true, if_false)),
                None => _ = flags.entry(buffer).or_insert(if_false),
            }
        }
        self.hand_over(rw, flags);
        rw.step(FREE, |_| {
            msg!(
                "The block may own {}. For each successor it frees what that one does not need, if {} leads there, and \
                 hands on the rest.",
                &self.candidates[..],
                condition
            )
        });
    }

    fn leave_region(&mut self, rw: &mut Rewriter, terminator: Op) {
        let function = rw.parent_op(terminator).filter(|&parent| rw.is_callable(parent));
        let hands_over = function.filter(|function| !self.plan.dynamic.contains(function));
        for (position, value) in rw.operands(terminator).to_vec().into_iter().enumerate() {
            if rw.is_buffer(value) && hands_over.is_some_and(|it| !returns_out_parameter(rw, it, position)) {
                let owned = self.owned_version(rw, value);
                if owned != value {
                    rw.set_operand(terminator, position, owned);
                    rw.step("Copy a borrowed result", |_| {
                        msg!("The caller will own what is returned. Unless this block owns {}, it gets a copy.", value)
                    });
                }
            }
        }
        let passed = rw.region_successor_operands(terminator).to_vec();
        let buffers = buffers_among(rw, &passed);
        let flags = self.free_all_but(rw, &buffers);
        if hands_over.is_none() && !flags.is_empty() {
            rw.set_region_successor_operands(terminator, &with_flags(rw, &passed, &flags));
            rw.step("Hand on ownership", |_| {
                msg!("Whoever gets {} learns from {} whether to free it.", buffers, flags)
            });
        }
    }

    /// `buffer` if the block owns it, and otherwise a clone.
    fn owned_version(&mut self, rw: &mut Rewriter, buffer: Value) -> Value {
        let owned = match self.flag_of_select(rw, buffer).or(self.flags.get(&buffer).copied()) {
            Some(flag) if rw.constant(flag) == Some(Attr::TRUE) => return buffer,
            Some(flag) => {
                let ty = rw.type_of(buffer);
                let clone = |rw: &mut Rewriter| vec![rw.insert_value(bufferization::clone(rw, buffer))];
                scf::insert_if_else(rw, flag, &[ty], [&|_| vec![buffer], &clone])[0]
            }
            None => rw.insert_value(bufferization::clone(rw, buffer)),
        };
        self.may_own(owned, rw.literal(Attr::TRUE));
        owned
    }

    fn flag_of_select(&self, rw: &mut Rewriter, buffer: Value) -> Option<Value> {
        let select =
            rw.defining_op(buffer).filter(|&op| rw.is_select_like(op) && rw.parent_block(op) == Some(self.block))?;
        let [if_true, if_false] = [1, 2].map(|choice| self.flags.get(&rw.operand(select, choice)).copied());
        Some(rw.choose(rw.operand(select, 0), if_true?, if_false?))
    }
}

/// `passed`, and then the first of `flags`, one for each buffer among it.
fn with_flags(rw: &Rewriter, passed: &[Value], flags: &[Value]) -> Vec<Value> {
    [passed, &flags[..buffers_among(rw, passed).len()]].concat()
}

fn base_of(rw: &mut Rewriter, mut buffer: Value) -> Value {
    let ty = rw.type_of(buffer);
    if rw.rank(ty).is_none() {
        let start = Slice { offsets: vec![Static(0)], ..Slice::default() };
        buffer =
            rw.insert_value(memref::reinterpret_cast(rw, buffer, &start, memref::reinterpreted_type(rw, ty, &start)));
    } else if rw.strided(ty).is_none() {
        return buffer;
    }
    rw.insert_value(memref::extract_strided_metadata(rw, buffer))
}
