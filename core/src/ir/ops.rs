//! What an op is, apart from where it sits.

use std::sync::Arc;

use super::def::Traits;
use super::{
    Attr, Block, Entity, Ir, Loc, Name, NamedAttr, Op, OpDef, OperationName, Region, RowRange, Trait, Type, Value,
};

#[derive(Clone, Copy)]
pub(super) struct OpRow {
    pub(super) operation_name: OperationName,
    /// A copy of the definition's traits, so that `has_trait` needs no look-up.
    pub(super) traits: Traits,
    pub(super) name: Name,
    pub(super) operands: RowRange,
    pub(super) results: RowRange,
    pub(super) successors: RowRange,
    pub(super) regions: RowRange,
    pub(super) props: Attr,
    pub(super) attrs: Attr,
    pub(super) loc: Loc,
    pub(super) origin: Option<Op>,
}

// Every op pays for this row, and so does every logged edit of one. It is one cache line.
const _: () = assert!(size_of::<OpRow>() <= 64);

/// What is the same for all ops of one name, worked out when the first is made.
pub(super) struct OperationNameRow {
    pub(super) name: Name,
    pub(super) def: Arc<OpDef>,
    /// The properties of an op that is given none, segment sizes aside.
    pub(super) default_props: Attr,
}

impl Ir {
    pub fn op_name(&self, op: Op) -> &str {
        self.text(self.ops[op].name)
    }

    /// The op's name as an id, for comparing and hashing.
    pub fn op_kind(&self, op: Op) -> Name {
        self.ops[op].name
    }

    /// The same as an id that counts only the names of ops, for a table.
    pub fn operation_name_of(&self, op: Op) -> OperationName {
        self.ops[op].operation_name
    }

    pub fn is(&self, op: Op, name: &str) -> bool {
        self.op_name(op) == name
    }

    /// An op of an unknown dialect has an empty definition.
    #[inline]
    pub fn def(&self, op: Op) -> &OpDef {
        self.def_of_name(self.ops[op].operation_name)
    }

    /// The same, for a caller that edits the program while it holds the definition.
    pub fn shared_def(&self, op: Op) -> Arc<OpDef> {
        Arc::clone(&self.operation_names[self.ops[op].operation_name.index()].def)
    }

    #[inline]
    pub fn def_of_name(&self, operation_name: OperationName) -> &OpDef {
        &self.operation_names[operation_name.index()].def
    }

    pub fn text_of_name(&self, operation_name: OperationName) -> &str {
        self.text(self.operation_names[operation_name.index()].name)
    }

    /// Whether the op has no discardable attribute, and no property but its defaults.
    pub fn has_only_defaults(&self, op: Op) -> bool {
        let OpRow { operation_name, props, attrs, .. } = self.ops[op];
        attrs == Attr::EMPTY_DICT && props == self.operation_names[operation_name.index()].default_props
    }

    pub fn has_trait(&self, op: Op, wanted: Trait) -> bool {
        self.ops[op].traits.has(wanted)
    }

    /// An unknown op might have any trait.
    pub fn might_have_trait(&self, op: Op, wanted: Trait) -> bool {
        self.has_trait(op, wanted) || !self.def(op).is_registered()
    }

    /// The record of type `R` that the op's definition filled in.
    #[inline]
    pub fn record<R: 'static>(&self, op: Op) -> Option<&R> {
        self.def(op).record()
    }

    /// How many ops were ever made: the next one gets this index.
    pub fn op_count(&self) -> usize {
        self.ops.rows().len()
    }

    pub fn operands(&self, op: Op) -> &[Value] {
        self.operands.get(self.ops[op].operands)
    }

    pub fn operand(&self, op: Op, position: usize) -> Value {
        self.operands(op)[position]
    }

    pub fn results(&self, op: Op) -> &[Value] {
        self.value_pool.get(self.ops[op].results)
    }

    /// The first result, for ops that have one.
    pub fn result(&self, op: Op) -> Value {
        self.results(op)[0]
    }

    pub fn result_type(&self, op: Op) -> Type {
        self.type_of(self.result(op))
    }

    pub fn successors(&self, op: Op) -> &[Block] {
        self.successors.get(self.ops[op].successors)
    }

    pub fn regions(&self, op: Op) -> &[Region] {
        self.region_pool.get(self.ops[op].regions)
    }

    pub fn has_regions(&self, op: Op) -> bool {
        self.op_has_regions[op.index()]
    }

    pub fn loc(&self, op: Op) -> Loc {
        self.ops[op].loc
    }

    /// The op that this one is a clone of.
    pub fn origin(&self, op: Op) -> Option<Op> {
        self.ops[op].origin
    }

    /// What `<{...}>` holds: a dictionary, though an unknown op may have any attribute here.
    pub fn props(&self, op: Op) -> Attr {
        self.ops[op].props
    }

    pub fn prop(&self, op: Op, name: &str) -> Option<Attr> {
        self.lookup(self.props(op), name)
    }

    pub fn int_prop(&self, op: Op, name: &str) -> Option<i64> {
        self.as_int(self.prop(op, name)?)
    }

    pub fn str_prop(&self, op: Op, name: &str) -> Option<&str> {
        self.as_str(self.prop(op, name)?)
    }

    pub fn type_prop(&self, op: Op, name: &str) -> Option<Type> {
        self.as_type(self.prop(op, name)?)
    }

    /// The numbers of an `array<i64: ...>` property; none if it is absent.
    pub fn ints_prop(&self, op: Op, name: &str) -> &[i64] {
        self.prop(op, name).and_then(|attr| self.as_ints(attr)).unwrap_or_default()
    }

    /// The dictionary of discardable attributes.
    pub fn attrs(&self, op: Op) -> Attr {
        self.ops[op].attrs
    }

    pub fn attr(&self, op: Op, name: &str) -> Option<Attr> {
        self.lookup(self.attrs(op), name)
    }

    /// Properties and discardable attributes together, sorted by name, as custom forms print them.
    pub fn all_attrs(&self, op: Op) -> Vec<NamedAttr> {
        let mut all = [self.entries(self.props(op)), self.entries(self.attrs(op))].concat();
        all.sort_by_key(|entry| self.text(entry.name));
        all
    }

    pub fn set_operand(&mut self, op: Op, position: usize, value: Value) {
        self.set_use(self.operand_use(op, position), value);
    }

    /// Replaces the whole list. An op with segment sizes wants [`Ir::set_group`].
    pub fn set_operands(&mut self, op: Op, values: &[Value]) {
        self.operands.release(self.ops[op].operands);
        self.ops.edit(op).operands = self.operands.acquire(op, values);
    }

    /// Sets a property or, given `None`, removes it.
    pub fn set_prop(&mut self, op: Op, name: &str, value: impl Into<Option<Attr>>) {
        self.ops.edit(op).props = self.with_entry(self.props(op), name, value.into());
    }

    /// Sets a discardable attribute or, given `None`, removes it.
    pub fn set_attr(&mut self, op: Op, name: &str, value: impl Into<Option<Attr>>) {
        self.set_attrs(op, self.with_entry(self.attrs(op), name, value.into()));
    }

    pub fn set_attrs(&mut self, op: Op, dictionary: Attr) {
        self.ops.edit(op).attrs = dictionary;
    }

    pub fn set_loc(&mut self, op: Op, loc: Loc) {
        self.ops.edit(op).loc = loc;
    }
}
