//! The rewriter's edits. Each leaves events, which a driver reads once the rewrite is whole.

use super::{Cursor, Rewriter};
use crate::ir::{Attr, Block, Ir, Loc, Mapping, Op, OpParts, OpSpec, Region, Type, Use, Value};

/// A dialect's record: the op that makes a poison value of a given type.
pub struct PoisonMaker(pub fn(Type) -> OpSpec<'static>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// The op was made or moved.
    Inserted(Op),
    Modified(Op),
    /// A user of the op is being erased, and at most one other user is left.
    NearlyUnused(Op),
}

/// Edits of one op that are the [`Ir`]'s own, with an event added.
macro_rules! modifications {
    ($($name:ident($($parameter:ident: $ty:ty),*);)*) => {$(
        pub fn $name(&mut self, op: Op, $($parameter: $ty),*) {
            self.ir.$name(op, $($parameter),*);
            self.announce(Event::Modified(op));
        }
    )*};
}

/// Edits that are the [`Ir`]'s own. They give no op new operands, so a driver need not look at any again.
macro_rules! silent_edits {
    ($($name:ident($($parameter:ident: $ty:ty),*) $(-> $result:ty)?;)*) => {$(
        pub fn $name(&mut self, $($parameter: $ty),*) $(-> $result)? {
            self.ir.$name($($parameter),*)
        }
    )*};
}

impl Rewriter<'_> {
    /// Starts or stops collecting events, and tells whether they were being collected.
    pub fn listen(&mut self, listens: bool) -> bool {
        std::mem::replace(&mut self.events, listens.then(Vec::new)).is_some()
    }

    /// The events since the last call, oldest first.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.events.as_mut().map(std::mem::take).unwrap_or_default()
    }

    pub fn announce(&mut self, event: Event) {
        self.events.iter_mut().for_each(|events| events.push(event));
    }

    modifications! {
        set_operand(position: usize, value: Value);
        set_operands(values: &[Value]);
        set_group(name: &str, values: &[Value]);
        set_successor_operands(successor: usize, values: &[Value]);
        set_prop(name: &str, value: impl Into<Option<Attr>>);
        set_attr(name: &str, value: impl Into<Option<Attr>>);
    }

    silent_edits! {
        new_region() -> Region;
        clone_region(region: Region, mapping: &mut Mapping) -> Region;
        new_block() -> Block;
        append_block(region: Region, arg_types: &[Type], loc: Loc) -> Block;
        split_block(first: Op) -> Block;
        place_block(block: Block, region: Region, next: Option<Block>);
        place_block_before(block: Block, next: Block);
        redirect_edges(old: Block, new: Block);
        add_arg(block: Block, ty: Type, loc: Loc) -> Value;
        set_args(block: Block, args: &[Value]);
        assemble_op(parts: OpParts) -> Op;
        set_loc(op: Op, loc: Loc);
    }

    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.ir.set_type(value, ty);
        self.ir.defining_op(value).into_iter().for_each(|op| self.announce(Event::Modified(op)));
    }

    pub fn set_use(&mut self, slot: Use, value: Value) {
        self.ir.set_use(slot, value);
        self.announce(Event::Modified(self.ir.user(slot)));
    }

    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        self.replace_uses_if(old, new, |_, _| true);
    }

    pub fn replace_uses_if(&mut self, old: Value, new: Value, condition: impl Fn(&Ir, Use) -> bool) {
        if old != new {
            let slots: Vec<Use> = self.ir.uses(old).filter(|&slot| condition(self.ir, slot)).collect();
            slots.into_iter().for_each(|slot| self.set_use(slot, new));
            self.note_replacement(old, new);
        }
    }

    /// `values` take the uses of the results of `op`, which is erased.
    pub fn replace_op(&mut self, op: Op, values: &[Value]) {
        assert_eq!(self.ir.results(op).len(), values.len(), "each result of `{}` needs a value", self.ir.op_name(op));
        for (position, &new) in values.iter().enumerate() {
            let old = self.ir.results(op)[position];
            let new = if self.ir.defining_op(new) == Some(op) { self.beyond_cycle(op, old, values) } else { new };
            self.replace_all_uses(old, new);
            self.inherit_name(old, new);
        }
        self.erase_op(op);
    }

    /// In a graph region or an unreachable block, what replaces `result` may be a result of the same op. One that only
    /// ever leads back there has no value.
    #[cold]
    fn beyond_cycle(&mut self, op: Op, result: Value, values: &[Value]) -> Value {
        let is_own = |value: &Value| self.ir.defining_op(*value) == Some(op);
        let next = |value: &Value| is_own(value).then(|| values[self.ir.value_position(*value)]);
        let outside = std::iter::successors(Some(result), next).take(values.len() + 1).find(|value| !is_own(value));
        let maker = self.registry().dialects().find_map(|dialect| Some(dialect.records::<PoisonMaker>().next()?.0));
        match (outside, maker) {
            (Some(value), _) => value,
            (None, Some(maker)) if self.ir.is_used(result) => {
                self.at(Cursor::Before(op), |rewriter| rewriter.insert_value(maker(rewriter.type_of(result))))
            }
            _ => result,
        }
    }

    /// A new op at the cursor takes the place of `op`.
    pub fn replace_with(&mut self, op: Op, spec: OpSpec) -> Op {
        let new = self.insert(spec);
        self.note_successor(op, new);
        let results = self.ir.results(new).to_vec();
        self.replace_op(op, &results);
        new
    }

    /// Erases `op` and all inside it. A cursor that stood before it stays where it was.
    pub fn erase_op(&mut self, op: Op) {
        if self.cursor == Cursor::Before(op) {
            self.cursor = Cursor::after(self.ir, op);
        }
        if self.events.is_none() {
            return self.ir.erase_op(op);
        }
        // Last to first, so that each definition is announced when its users are gone.
        let inner: Vec<Op> = self.ir.children(op).collect();
        inner.into_iter().rev().for_each(|child| self.erase_op(child));
        for position in 0..self.ir.operands(op).len() {
            let operand = self.ir.operand(op, position);
            let has_few_users = {
                let mut others = self.ir.users(operand).filter(|&user| user != op);
                others.next().is_none_or(|first| others.all(|user| user == first))
            };
            if let Some(definition) = self.ir.defining_op(operand).filter(|_| has_few_users) {
                self.announce(Event::NearlyUnused(definition));
            }
        }
        self.ir.erase_op(op);
    }

    pub fn erase_block(&mut self, block: Block) {
        while let Some(op) = self.ir.last_op(block) {
            self.erase_op(op);
        }
        self.ir.erase_block(block);
    }

    pub fn move_op(&mut self, op: Op, to: Cursor) {
        let (block, next) = to.position(self.ir);
        self.ir.place_op(op, block, next);
        self.announce(Event::Inserted(op));
    }

    /// Moves the ops of `block` to a cursor, with `values` for its arguments, and erases it.
    pub fn inline_block(&mut self, block: Block, to: Cursor, values: &[Value]) {
        for (position, &value) in values.iter().enumerate() {
            self.replace_all_uses(self.ir.args(block)[position], value);
        }
        while let Some(op) = self.ir.first_op(block) {
            self.move_op(op, to);
        }
        self.ir.erase_block(block);
    }

    /// Drops the other arguments of `block`, with what its predecessors pass for them, and gives those.
    pub fn retain_args(&mut self, block: Block, keep: impl Fn(Value) -> bool) -> Vec<Value> {
        let (kept, dropped): (Vec<Value>, Vec<Value>) = self.ir.args(block).iter().partition(|&&arg| keep(arg));
        if !dropped.is_empty() {
            for edge in self.ir.edges_into(block).collect::<Vec<_>>() {
                let Some(passed) = self.ir.edge_operands(edge) else { continue };
                let passed: Vec<Value> = kept.iter().map(|&arg| passed[self.ir.value_position(arg)]).collect();
                self.set_successor_operands(self.ir.edge_source(edge), self.ir.edge_position(edge), &passed);
            }
            self.ir.set_args(block, &kept);
        }
        dropped
    }

    /// Gives `block` one more argument for each of `models`, with its type and location.
    pub fn add_args_like(&mut self, block: Block, models: Vec<Value>) -> Vec<Value> {
        models.into_iter().map(|it| self.ir.add_arg(block, self.ir.type_of(it), self.ir.value_loc(it))).collect()
    }

    /// Replaces `op` with one that is the same, but lacks the results that are not kept. Those must be unused.
    pub fn retain_results(&mut self, op: Op, keeps: &[bool]) -> Op {
        let kept: Vec<Value> = self.ir.results(op).iter().zip(keeps).filter(|it| *it.1).map(|it| *it.0).collect();
        self.rebuild_with_results(op, kept, &[])
    }

    /// Replaces `op` with one that is the same, but has more results after its own.
    pub fn add_results(&mut self, op: Op, types: &[Type]) -> Op {
        self.rebuild_with_results(op, self.ir.results(op).to_vec(), types)
    }

    fn rebuild_with_results(&mut self, op: Op, kept: Vec<Value>, added: &[Type]) -> Op {
        let regions: Vec<Region> = self.ir.regions(op).to_vec().into_iter().map(|it| self.take_region(it)).collect();
        let (operands, results) = (self.ir.operands(op).to_vec(), [&self.ir.types_of(&kept)[..], added].concat());
        let parts = OpParts { operands: &operands, results: &results, regions: &regions, ..self.ir.bare_parts(op) };
        let new = self.ir.assemble_op(parts);
        self.move_op(new, Cursor::Before(op));
        self.note_successor(op, new);
        for (old, result) in kept.into_iter().zip(self.ir.results(new).to_vec()) {
            self.replace_all_uses(old, result);
            self.inherit_name(old, result);
        }
        self.erase_op(op);
        new
    }

    /// A region for a new op, with the blocks that `region` had.
    pub fn take_region(&mut self, region: Region) -> Region {
        let taken = self.ir.new_region();
        self.ir.move_blocks(region, taken, None);
        taken
    }
}
