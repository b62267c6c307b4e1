//! Values, and who refers to what: operands to values, successors to blocks.

use super::chain::Chains;
use super::{Block, Edge, Entity, Ir, Loc, Name, Op, RowRange, Table, Type, Use, Value};

/// Where a value comes from, with its position there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueDef {
    Result(Op, u32),
    Argument(Block, u32),
}

#[derive(Clone, Copy)]
pub(super) struct ValueRow {
    pub(super) def: ValueDef,
    pub(super) ty: Type,
    pub(super) loc: Loc,
    renamed: Option<Name>,
}

impl Ir {
    pub fn value_def(&self, value: Value) -> ValueDef {
        self.values[value].def
    }

    pub fn defining_op(&self, value: Value) -> Option<Op> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => Some(op),
            ValueDef::Argument(..) => None,
        }
    }

    /// The op that defines `value`, if it is called `name`.
    pub fn defined_by(&self, value: Value, name: &str) -> Option<Op> {
        self.defining_op(value).filter(|&op| self.is(op, name))
    }

    /// The results of `op`, and the arguments of the blocks directly inside it.
    pub fn values_defined_by(&self, op: Op) -> impl Iterator<Item = Value> {
        let blocks = self.regions(op).iter().flat_map(|&region| self.blocks(region));
        self.results(op).iter().chain(blocks.flat_map(|block| self.args(block))).copied()
    }

    pub fn defining_block(&self, value: Value) -> Option<Block> {
        match self.value_def(value) {
            ValueDef::Result(op, _) => self.parent_block(op),
            ValueDef::Argument(block, _) => Some(block),
        }
    }

    /// Which result or which argument `value` is.
    pub fn value_position(&self, value: Value) -> usize {
        let (ValueDef::Result(_, position) | ValueDef::Argument(_, position)) = self.value_def(value);
        position as usize
    }

    pub fn type_of(&self, value: Value) -> Type {
        self.values[value].ty
    }

    pub fn types_of(&self, values: &[Value]) -> Vec<Type> {
        values.iter().map(|&value| self.type_of(value)).collect()
    }

    pub fn set_type(&mut self, value: Value, ty: Type) {
        self.values.edit(value).ty = ty;
    }

    pub fn value_loc(&self, value: Value) -> Loc {
        self.values[value].loc
    }

    pub fn set_value_loc(&mut self, value: Value, loc: Loc) {
        self.values.edit(value).loc = loc;
    }

    /// What the user, or the pass that made it, called `value`. Results written `%r:2` share a name.
    pub fn value_name(&self, value: Value) -> Option<Name> {
        self.values[value].renamed.or(self.value_names[value])
    }

    /// Gives `value` another name from this point of the history on.
    pub fn rename_value(&mut self, value: Value, name: Name) {
        self.values.edit(value).renamed = Some(name);
    }

    pub fn set_value_name(&mut self, value: Value, name: Name) {
        self.value_names[value] = Some(name);
    }

    /// How many values were ever made: the next one gets this index.
    pub fn value_count(&self) -> usize {
        self.values.rows().len()
    }

    #[inline]
    pub(super) fn new_value(&mut self, def: ValueDef, ty: Type, loc: Loc) -> Value {
        self.operands.lists.add_owner();
        self.values.push(ValueRow { def, ty, loc, renamed: None })
    }

    /// The newest use comes first, as in MLIR, where this order shows in what patterns produce.
    pub fn uses(&self, value: Value) -> impl Iterator<Item = Use> + Clone {
        self.operands.lists.iter(value)
    }

    /// The op of each use: one that uses `value` twice comes twice.
    pub fn users(&self, value: Value) -> impl Iterator<Item = Op> + Clone {
        self.uses(value).map(|slot| self.user(slot))
    }

    /// A list of uses of `value`, in use-list order, that includes all those by `ops`. It is quick if either list is short.
    pub fn uses_including(&self, value: Value, mut ops: impl Iterator<Item = Op>) -> Vec<Use> {
        let mut found = Vec::new();
        for _ in self.uses(value) {
            let Some(op) = ops.next() else { return found };
            found.extend(self.ops[op].operands.ids().filter(|&slot| self.used_value(slot) == value));
            // Only the list of uses knows the order of several.
            if found.len() > 1 {
                break;
            }
        }
        self.uses(value).collect()
    }

    pub fn is_used(&self, value: Value) -> bool {
        self.operands.lists.ends[value].first.is_some()
    }

    pub fn only_use(&self, value: Value) -> Option<Use> {
        let mut uses = self.uses(value);
        uses.next().filter(|_| uses.next().is_none())
    }

    #[inline]
    pub fn has_used_result(&self, op: Op) -> bool {
        self.results(op).iter().any(|&result| self.is_used(result))
    }

    pub fn user(&self, slot: Use) -> Op {
        self.operands.owners[slot.index()]
    }

    pub fn used_value(&self, slot: Use) -> Value {
        self.operands.targets[slot]
    }

    /// Which operand of its op `slot` is.
    pub fn use_position(&self, slot: Use) -> usize {
        slot.index() - self.ops[self.user(slot)].operands.range().start
    }

    pub fn operand_use(&self, op: Op, position: usize) -> Use {
        self.ops[op].operands.id(position)
    }

    pub fn set_use(&mut self, slot: Use, value: Value) {
        self.operands.retarget(slot, value);
    }

    pub fn replace_all_uses(&mut self, old: Value, new: Value) {
        self.operands.retarget_all(old, new);
    }

    /// The successor slots that name `block`, newest first.
    pub fn edges_into(&self, block: Block) -> impl Iterator<Item = Edge> + Clone {
        self.successors.lists.iter(block)
    }

    pub fn only_edge_into(&self, block: Block) -> Option<Edge> {
        let mut edges = self.edges_into(block);
        edges.next().filter(|_| edges.next().is_none())
    }

    /// The source block of each edge: one that branches to `block` twice comes twice.
    pub fn predecessors(&self, block: Block) -> impl Iterator<Item = Block> + Clone {
        self.edges_into(block).filter_map(|edge| self.parent_block(self.edge_source(edge)))
    }

    /// The terminator that `edge` belongs to.
    pub fn edge_source(&self, edge: Edge) -> Op {
        self.successors.owners[edge.index()]
    }

    /// Which successor of its terminator `edge` is.
    pub fn edge_position(&self, edge: Edge) -> usize {
        edge.index() - self.ops[self.edge_source(edge)].successors.range().start
    }

    pub fn redirect_edges(&mut self, old: Block, new: Block) {
        self.successors.retarget_all(old, new);
    }
}

/// Slots that ops own, each pointing at a target that can list the slots pointing at it.
/// An op's slots are consecutive, so its targets are a slice.
pub(super) struct References<Slot, Target> {
    pub(super) targets: Table<Slot, Target>,
    pub(super) lists: Chains<Target, Slot>,
    pub(super) owners: Vec<Op>,
}

impl<Slot, Target> Default for References<Slot, Target> {
    fn default() -> Self {
        References { targets: Table::default(), lists: Chains::default(), owners: Vec::new() }
    }
}

impl<Slot: Entity, Target: Entity> References<Slot, Target> {
    pub(super) fn get(&self, slots: RowRange) -> &[Target] {
        &self.targets.rows()[slots.range()]
    }

    #[inline]
    pub(super) fn acquire(&mut self, owner: Op, targets: &[Target]) -> RowRange {
        let start = self.owners.len();
        if !targets.is_empty() {
            self.add_slots(owner, targets);
        }
        RowRange::new(start..self.owners.len())
    }

    #[inline(never)]
    fn add_slots(&mut self, owner: Op, targets: &[Target]) {
        for &target in targets {
            self.targets.push(target);
            self.owners.push(owner);
            self.lists.add_item_in_front(target);
        }
    }

    /// Takes the slots out of their targets' lists. They keep their targets, so that an erased op can be described.
    pub(super) fn release(&mut self, slots: RowRange) {
        for slot in slots.ids() {
            self.lists.remove(self.targets[slot], slot);
        }
    }

    pub(super) fn retarget(&mut self, slot: Slot, target: Target) {
        let old = std::mem::replace(self.targets.edit(slot), target);
        self.lists.remove(old, slot);
        self.lists.push_front(target, slot);
    }

    fn retarget_all(&mut self, old: Target, new: Target) {
        while let Some(slot) = self.lists.ends[old].first.filter(|_| old != new) {
            self.retarget(slot, new);
        }
    }
}
