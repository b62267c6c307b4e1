//! Lists of indices of which some are numbers and some are operands: `[%i, 4]`.
//!
//! An op stores one as an array property, with [`DYNAMIC`] wherever the next operand of a group stands.

mod syntax;

pub use syntax::MIXED;

use crate::exec::{Compiler, Slot};
use crate::ir::{DYNAMIC, Ir, Op, OpSpec, Result, Type, Value, counted, ensure};
use crate::rewrite::Rewriter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mixed {
    Static(i64),
    Dynamic(Value),
}

impl Mixed {
    /// What the array property, or a type, says of it.
    pub fn or_dynamic(self) -> i64 {
        if let Mixed::Static(number) = self { number } else { DYNAMIC }
    }

    pub fn value(self) -> Option<Value> {
        if let Mixed::Dynamic(value) = self { Some(value) } else { None }
    }

    /// Its number, or that of the constant op behind it.
    pub fn constant(self, ir: &Ir) -> Option<i64> {
        match self {
            Mixed::Static(number) => Some(number),
            Mixed::Dynamic(value) => ir.constant_int(value),
        }
    }

    /// Its value; for a number, a new constant at the cursor.
    pub fn materialize(self, rw: &mut Rewriter) -> Value {
        match self {
            Mixed::Static(number) => rw.index(number),
            Mixed::Dynamic(value) => value,
        }
    }

    /// Static, if it is a constant of `least` or more. The one number that reads as [`DYNAMIC`] never is.
    pub fn folded(self, ir: &Ir, least: i64) -> Mixed {
        self.constant(ir).filter(|&number| number >= least && number != DYNAMIC).map_or(self, Mixed::Static)
    }
}

/// The list that has `values` in the dynamic places of `statics`, which may also be a shape.
pub fn join(statics: &[i64], values: &[Value]) -> Vec<Mixed> {
    let mut values = values.iter().copied().map(Mixed::Dynamic);
    let entry = |&number: &i64| if number == DYNAMIC { values.next() } else { Some(Mixed::Static(number)) };
    statics.iter().map_while(entry).collect()
}

pub fn split(list: &[Mixed]) -> (Vec<i64>, Vec<Value>) {
    (statics(list), list.iter().filter_map(|entry| entry.value()).collect())
}

/// Where the interpreter keeps each entry.
pub fn slots(c: &mut Compiler, list: &[Mixed]) -> Vec<Slot> {
    let slot = |entry: &Mixed| match *entry {
        Mixed::Static(number) => c.int(number),
        Mixed::Dynamic(value) => c.slot(value),
    };
    list.iter().map(slot).collect()
}

pub fn statics(list: &[Mixed]) -> Vec<i64> {
    list.iter().map(|entry| entry.or_dynamic()).collect()
}

/// The list that `op` keeps in the operand group `group` and the property `prop`.
pub fn of(ir: &Ir, op: Op, group: &str, prop: &str) -> Vec<Mixed> {
    join(ir.ints_prop(op, prop), ir.group(op, group))
}

/// Adds `list` to `spec`, as its next operand group and the property `prop`.
pub fn push<'a>(ir: &Ir, mut spec: OpSpec<'a>, prop: &'a str, list: &[Mixed]) -> OpSpec<'a> {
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
