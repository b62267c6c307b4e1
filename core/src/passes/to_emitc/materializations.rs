//! The casts between what is converted and what is not yet.
//!
//! Each stands right after the value that it casts, and goes as soon as both sides are converted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Lowering;
use crate::dialects::builtin::unrealized_cast;
use crate::dialects::emitc::is_array;
use crate::ir::{Op, Type, Value};
use crate::rewrite::Cursor;

#[derive(Default)]
pub(super) struct Bridges {
    /// The casts that give a converted value its old type back.
    backward: FxHashSet<Op>,
    /// For a value that is not converted, the cast to its C type.
    forward: FxHashMap<Value, Op>,
    /// Casts and constants that the step under way may have left without a use.
    spent: Vec<Op>,
}

impl Lowering<'_, '_> {
    /// `value` in its C type.
    pub(super) fn converted(&mut self, value: Value) -> Value {
        let (wanted, known) = (self.checked_type(self.type_of(value)), self.behind_bridge(value));
        if known != value || self.type_of(value) == wanted {
            return self.adapt(known, wanted, self.defining_op(value));
        }
        let cast = self.bridges.forward.get(&value).copied().unwrap_or_else(|| self.cast_after(value, wanted));
        self.bridges.forward.insert(value, cast);
        self.result(cast)
    }

    pub(super) fn converted_operands(&mut self, op: Op) -> Vec<Value> {
        self.operands(op).to_vec().into_iter().map(|operand| self.converted(operand)).collect()
    }

    /// A buffer as the array that it is, if it is one, since that reads better than a pointer.
    pub(super) fn array_or_converted(&mut self, buffer: Value) -> Value {
        let known = self.behind_bridge(buffer);
        if is_array(self, self.type_of(known)) { known } else { self.converted(buffer) }
    }

    /// `values`, which have C types, take the place of the results of `op`.
    pub(super) fn replace(&mut self, op: Op, values: &[Value]) {
        for (old, &new) in self.results(op).to_vec().into_iter().zip(values) {
            self.substitute(old, new);
        }
        if let Some(successor) = values.first().and_then(|&value| self.defining_op(value)) {
            self.note_successor(op, successor);
        }
        self.retire(op);
    }

    /// Erases an op whose results have no uses left.
    pub(super) fn retire(&mut self, op: Op) {
        self.operands(op).to_vec().into_iter().for_each(|operand| _ = self.behind_bridge(operand));
        self.erase_op(op);
    }

    /// `new` takes the uses of `old`: directly where they are converted, and otherwise through a cast.
    pub(super) fn substitute(&mut self, old: Value, new: Value) {
        self.inherit_name(old, new);
        let old_type = self.type_of(old);
        let is_awaited = self.bridges.forward.contains_key(&old);
        if old_type == self.type_of(new) || !self.is_used(old) && !is_awaited {
            return self.replace_all_uses(old, new);
        }
        let cast = self.cast_after(new, old_type);
        self.bridge_back(old, cast);
    }

    /// Gives a block's argument a C type.
    pub(super) fn retype_argument(&mut self, arg: Value, ty: Type) {
        let old_type = self.type_of(arg);
        if old_type != ty {
            self.set_type(arg, ty);
            let cast = self.cast_after(arg, old_type);
            self.bridge_back(arg, cast);
        }
    }

    /// Says that a constant or a cast may have lost its last use.
    pub(super) fn spend(&mut self, op: Op) {
        self.bridges.spent.push(op);
    }

    pub(super) fn remove_spent_ops(&mut self) {
        for op in std::mem::take(&mut self.bridges.spent) {
            if !self.is_erased(op) && !self.has_used_result(op) {
                self.erase_op(op);
            }
        }
    }

    fn bridge_back(&mut self, old: Value, cast: Op) {
        let (new, bridged) = (self.operand(cast, 0), self.result(cast));
        self.bridges.backward.insert(cast);
        self.spend(cast);
        self.replace_uses_if(old, bridged, |ir, slot| ir.user(slot) != cast);
        // A user that was converted first, such as a call, no longer needs its own cast.
        if let Some(forward) = self.bridges.forward.remove(&old) {
            let wanted = self.result_type(forward);
            let cursor = std::mem::replace(&mut self.cursor, Cursor::Before(forward));
            let value = self.adapt(new, wanted, Some(cast));
            self.cursor = if cursor == Cursor::Before(forward) { Cursor::after(self, forward) } else { cursor };
            self.replace_op(forward, &[value]);
        }
    }

    /// What `value` was converted to, if it was.
    fn behind_bridge(&mut self, value: Value) -> Value {
        let Some(cast) = self.defining_op(value).filter(|cast| self.bridges.backward.contains(cast)) else {
            return value;
        };
        self.spend(cast);
        self.operand(cast, 0)
    }

    /// Only a buffer can have been converted to another type than the one `wanted`.
    fn adapt(&mut self, known: Value, wanted: Type, bridge: Option<Op>) -> Value {
        if self.type_of(known) == wanted {
            return known;
        }
        if self.is_complete {
            let pointer = self.decayed(known);
            return self.cast(pointer, wanted);
        }
        // C has no cast from a pointer to an array, so MLIR leaves one unrealized.
        let cast = self.cast_after(known, wanted);
        let array = self.result(cast);
        bridge.into_iter().for_each(|bridge| self.set_operand(bridge, 0, array));
        array
    }

    fn cast_after(&mut self, value: Value, ty: Type) -> Op {
        let cursor = Cursor::after_definition(self, value);
        self.at(cursor, |rw| rw.insert(unrealized_cast(value, ty)))
    }
}
