//! Lists of indices of which some are numbers and some are operands: `[%i, 4]`.
//!
//! An op stores one as an array property, with [`DYNAMIC`] wherever the next operand of a group stands.

mod syntax;

pub use syntax::DYNAMIC_INDEX_LIST;

use crate::exec::{Compiler, Size, Slot};
use crate::ir::{DYNAMIC, Ir, Op, OpSpec, Result, Type, Value, counted, ensure};
use crate::rewrite::Rewriter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpFoldResult {
    Static(i64),
    Dynamic(Value),
}

impl OpFoldResult {
    /// What the array property, or a type, says of it.
    pub fn or_dynamic(self) -> i64 {
        if let OpFoldResult::Static(number) = self { number } else { DYNAMIC }
    }

    pub fn value(self) -> Option<Value> {
        if let OpFoldResult::Dynamic(value) = self { Some(value) } else { None }
    }

    /// Its number, or that of the constant op behind it.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            OpFoldResult::Static(number) => Some(number),
            OpFoldResult::Dynamic(value) => ir.constant_int(value),
        }
    }

    /// Its value; for a number, a new constant at the cursor.
    pub fn materialize(self, rw: &mut Rewriter) -> Value {
        match self {
            OpFoldResult::Static(number) => rw.index(number),
            OpFoldResult::Dynamic(value) => value,
        }
    }

    /// Static, if it is a constant of `least` or more. The one number that reads as [`DYNAMIC`] never is.
    pub fn folded(self, ir: &Ir, least: i64) -> OpFoldResult {
        self.constant(ir).filter(|&number| number >= least && number != DYNAMIC).map_or(self, OpFoldResult::Static)
    }
}

/// The list that has `values` in the dynamic places of `statics`, which may also be a shape.
pub fn join(statics: &[i64], values: &[Value]) -> Vec<OpFoldResult> {
    let mut values = values.iter().copied().map(OpFoldResult::Dynamic);
    let entry = |&number: &i64| if number == DYNAMIC { values.next() } else { Some(OpFoldResult::Static(number)) };
    statics.iter().map_while(entry).collect()
}

pub fn split(list: &[OpFoldResult]) -> (Vec<i64>, Vec<Value>) {
    (statics(list), list.iter().filter_map(|entry| entry.value()).collect())
}

/// Where the interpreter keeps each entry.
pub fn slots(c: &mut Compiler, list: &[OpFoldResult]) -> Vec<Slot> {
    let slot = |entry: &OpFoldResult| match *entry {
        OpFoldResult::Static(number) => c.int(number),
        OpFoldResult::Dynamic(value) => c.slot(value),
    };
    list.iter().map(slot).collect()
}

/// Each entry, as the interpreter's rules speak of it.
pub fn sizes(c: &mut Compiler, list: &[OpFoldResult]) -> Vec<Size> {
    let size = |entry: &OpFoldResult| match *entry {
        OpFoldResult::Static(number) => {
            c.landmark(number);
            Size::Known(number)
        }
        OpFoldResult::Dynamic(value) => Size::Index(c.slot(value)),
    };
    list.iter().map(size).collect()
}

pub fn statics(list: &[OpFoldResult]) -> Vec<i64> {
    list.iter().map(|entry| entry.or_dynamic()).collect()
}

/// The list that `op` keeps in the operand group `group` and the property `prop`.
pub fn of(ir: &Ir, op: Op, group: &str, prop: &str) -> Vec<OpFoldResult> {
    join(ir.ints_prop(op, prop), ir.group(op, group))
}

/// Adds `list` to `spec`, as its next operand group and the property `prop`.
pub fn push<'a>(ir: &Ir, mut spec: OpSpec<'a>, prop: &'a str, list: &[OpFoldResult]) -> OpSpec<'a> {
    let (statics, values) = split(list);
    spec.push_group(&values);
    spec.prop(prop, ir.ints_attr(Type::I64, statics))
}

/// Checks that the list has `length` entries, and an operand for each dynamic one.
pub fn verify(ir: &Ir, op: Op, group: &str, prop: &str, length: usize) -> Result {
    let (statics, operands) = (ir.ints_prop(op, prop), ir.group(op, group).len());
    ensure!(statics.len() == length, "needs {} in `{}`, but has {}", counted(length, "number"), group, statics.len());
    let dynamic = statics.iter().filter(|&&number| number == DYNAMIC).count();
    ensure!(
        operands == dynamic,
        "has {} in `{}`, but `{}` calls for {}",
        counted(operands, "operand"),
        group,
        prop,
        dynamic
    );
    Ok(())
}
