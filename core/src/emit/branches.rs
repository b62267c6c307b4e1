//! Branches between blocks: assignments to the target's arguments, and a `goto`.

use rustc_hash::FxHashSet;

use super::Emitter;
use crate::ir::{Op, Result, Value};

struct Assignment {
    arg: Value,
    value: Value,
    /// A block takes all its arguments at once, so a value that an earlier assignment would spoil is saved first.
    saved_in: Option<String>,
}

impl Emitter<'_> {
    pub(super) fn conditional_branch(&mut self, op: Op) -> Result {
        let condition = self.ir.operand(op, 0);
        let arm = |successor| move |emitter: &mut Self| emitter.branch(op, successor).and_then(|()| emitter.end(";\n"));
        self.text("if (").value(condition)?;
        self.text(")").braced(arm(0))?;
        self.text(" else").braced(arm(1))
    }

    pub(super) fn branch(&mut self, op: Op, successor: usize) -> Result {
        let assignments = self.plan_assignments(op, successor);
        if assignments.iter().any(|assignment| assignment.saved_in.is_some()) {
            // The braces keep a `goto` from crossing the new variables.
            self.text("{\n").indented(|emitter| emitter.assign_all(&assignments))?;
            self.text("}\n");
        } else {
            self.assign_all(&assignments)?;
        }
        let label = self.names.label(self.ir.successors(op)[successor]);
        self.text("goto ").end(&label)
    }

    fn plan_assignments(&mut self, op: Op, successor: usize) -> Vec<Assignment> {
        let (ir, mut overwritten) = (self.ir, FxHashSet::default());
        let passed = ir.successor_operands(op, successor).unwrap_or_default();
        let assignments = ir.args(ir.successors(op)[successor]).iter().zip(passed).map(|(&arg, &value)| {
            let reads = self.inlined_expression(value).map_or(vec![value], |it| ir.operands(it).to_vec());
            let saved_in = reads.iter().any(|read| overwritten.contains(read)).then(|| self.names.temporary());
            overwritten.extend((arg != value).then_some(arg));
            Assignment { arg, value, saved_in }
        });
        assignments.collect()
    }

    fn assign_all(&mut self, assignments: &[Assignment]) -> Result {
        for (value, name) in assignments.iter().filter_map(|it| Some((it.value, it.saved_in.as_ref()?))) {
            self.declaration(self.ir.type_of(value), name)?;
            self.text(" = ").value(value)?;
            self.text(";\n");
        }
        for Assignment { arg, value, saved_in } in assignments {
            match saved_in {
                Some(name) => self.name_of(*arg).text(" = ").end(name)?,
                None => self.name_of(*arg).text(" = ").value(*value)?,
            }
            self.text(";\n");
        }
        Ok(())
    }
}
