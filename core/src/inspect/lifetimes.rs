//! How long each buffer of the buffer map lives, and what ends that: a free, a return, the stack, or nothing.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::analysis::{Access, AccessKind, Behaviour, Buffers, Origin, Sequence, Subject, Takers};
use crate::ir::{Attr, Entity, Ir, Op, Symbols, Type, Value};

/// The stretch of a function in which a buffer that it makes, or is handed, exists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lifetime {
    /// The position of the op that makes it, among the function's ops in the order of the text.
    pub from: u32,
    /// The position of the last op that may read or write it. A use in a loop counts until the loop's end.
    pub last_use: u32,
    /// The position at which it is gone; `length` if it outlives the function.
    pub to: u32,
    /// How many ops the function has.
    pub length: u32,
    /// What becomes of it.
    pub fate: Fate,
    /// The ops that may free it, as in [`Line::op`](crate::diff::Line::op).
    pub freed_by: Vec<u32>,
    /// The same in words, with IR between backticks.
    pub sentence: String,
}

/// What becomes of a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    /// The block that makes it frees it.
    Freed,
    /// It is freed under a condition, or by another name.
    FreedSometimes,
    /// The caller gets it.
    Returned,
    /// It goes when its scope ends.
    Stack,
    /// It is stored in memory, or a callee may free or keep it.
    Escapes,
    /// Nothing frees it.
    Leaked,
}

pub(super) struct Lifetimes<'a> {
    ir: &'a Ir,
    function: Op,
    buffers: Buffers,
    positions: FxHashMap<Op, u32>,
    takers: Takers,
}

impl<'a> Lifetimes<'a> {
    pub(super) fn new(ir: &'a Ir, function: Op) -> Self {
        let symbols = Symbols::default();
        let buffers = Buffers::of(ir, function, &symbols, &|call| Some(describe_call(ir, call, &symbols)));
        Lifetimes {
            ir,
            function,
            buffers,
            positions: ir.descendants(function).zip(0..).collect(),
            takers: Takers::default(),
        }
    }

    /// `None` unless `buffer` is new memory.
    pub(super) fn of(&mut self, buffer: Value) -> Option<Lifetime> {
        let (ir, origin) = (self.ir, Origin::Made(buffer));
        let maker = ir.defining_op(buffer).filter(|_| self.buffers.origins(buffer) == [origin])?;
        let (accesses, from) = (self.buffers.accesses(origin), self.positions[&maker]);
        let (frees, uses): (Vec<&Access>, Vec<_>) = accesses.iter().partition(|it| it.kind == AccessKind::Free);
        let uses = uses.into_iter().filter(|it| it.kind != AccessKind::Layout);
        let last_use = uses.map(|it| self.end_of_use(it.op, maker)).fold(from, u32::max);
        let mut frees: Vec<Op> = frees.into_iter().map(|it| it.op).collect();
        frees.dedup();

        let (fate, sentence) = self.fate(buffer, maker, &accesses, &frees);
        let length = self.positions.len() as u32;
        let to = match fate {
            Fate::Stack => ir.stack_scope(maker).filter(|&it| it != self.function).map_or(length, |it| self.end(it)),
            Fate::Freed | Fate::FreedSometimes => {
                frees.iter().map(|free| self.positions[free]).fold(last_use, u32::max)
            }
            _ => length,
        };
        let freed_by = frees.iter().filter(|_| fate != Fate::Returned).map(|free| free.index() as u32).collect();
        Some(Lifetime { from, last_use, to, length, fate, freed_by, sentence })
    }

    fn end(&self, op: Op) -> u32 {
        self.positions[&self.ir.descendants(op).last().unwrap_or(op)]
    }

    fn end_of_use(&self, user: Op, maker: Op) -> u32 {
        let around = self.ir.ancestors(user).take_while(|&op| !self.ir.contains(op, maker));
        self.end(around.filter(|&op| self.ir.is_loop_like(op)).last().unwrap_or(user))
    }

    fn fate(&mut self, buffer: Value, maker: Op, accesses: &[Access], frees: &[Op]) -> (Fate, String) {
        let ir = self.ir;
        if ir.allocates_on_stack(maker) {
            return (Fate::Stack, "On the stack, so it needs no free".into());
        }
        let gives_it = |&op: &Op| ir.operands(op).iter().any(|&it| ir.view_root(it) == buffer);
        let (returns, repeats) = (ir.returns(self.function), Sequence::default().may_follow(ir, maker, maker));
        if !repeats && !returns.is_empty() && returns.iter().all(gives_it) {
            return (Fate::Returned, "Returned, so the caller has to free it".into());
        }
        if let Some(&free) = frees.iter().find(|&&free| self.surely_frees(free, buffer)) {
            return (Fate::Freed, format!("Freed by `{}`", ir.op_name(free)));
        }
        let may_be_returned = accesses.iter().any(|it| it.kind == AccessKind::Return);
        if let Some(&free) = frees.first() {
            let otherwise = if may_be_returned { "; it may be returned instead" } else { "" };
            return (
                Fate::FreedSometimes,
                format!("Freed by `{}` on the paths that lead there{otherwise}", ir.op_name(free)),
            );
        }
        match accesses.iter().find(|access| self.takers.may_take(ir, access)) {
            Some(taker) => (Fate::Escapes, format!("Given to `{}`, which may keep or free it", ir.op_name(taker.op))),
            None if may_be_returned && repeats => {
                (Fate::Leaked, "Leaks: each round makes one, and only one is returned".into())
            }
            None if may_be_returned => (Fate::Returned, "May be returned. On any other path it leaks".into()),
            None if repeats => (Fate::Leaked, "Leaks in each round: nothing frees it".into()),
            None => (Fate::Leaked, "Leaks: nothing frees it".into()),
        }
    }

    /// Whether `free` stands in the block of `buffer`, names it, and has no condition that could fail.
    fn surely_frees(&self, free: Op, buffer: Value) -> bool {
        let ir = self.ir;
        let conditions: Vec<Value> =
            ir.operands(free).iter().copied().filter(|&it| ir.type_of(it) == Type::I1).collect();
        let listed: Vec<Value> =
            ir.own_effects(free).into_iter().flatten().filter_map(|effect| effect.target).collect();
        let retained = &ir.operands(free)[(listed.len() + conditions.len()).min(ir.operands(free).len())..];
        let holds = |position: usize| conditions.get(position).is_none_or(|&it| ir.constant(it) == Some(Attr::TRUE));
        ir.parent_block(free) == ir.defining_block(buffer)
            && listed.iter().enumerate().any(|(position, &it)| ir.view_root(it) == buffer && holds(position))
            && retained.iter().all(|&it| !self.buffers.origins(it).contains(&Origin::Made(buffer)))
    }
}

/// A call borrows its arguments. A result is new memory, unless its callee may return something else.
fn describe_call(ir: &Ir, call: Op, symbols: &Symbols) -> Behaviour {
    let arguments = || ir.call_arguments(call).iter().map(|&it| Subject::Value(it));
    let returns = ir.resolve_callable(call, symbols).map(|callee| ir.returns(callee)).unwrap_or_default();
    let mut behaviour =
        Behaviour { accesses: arguments().map(|it| (it, AccessKind::Lend)).collect(), flows: Vec::new() };
    for (position, &result) in ir.results(call).iter().enumerate() {
        if returns.iter().all(|&op| ir.is_allocation(ir.view_root(ir.operand(op, position)))) {
            behaviour.flows.push((Subject::Origin(Origin::Made(result)), result));
        } else {
            behaviour
                .flows
                .extend(arguments().chain([Subject::Origin(Origin::Unknown)]).map(|source| (source, result)));
        }
    }
    behaviour
}
