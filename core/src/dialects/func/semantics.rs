//! What the ops of `func` do.

use super::{CALL, CALL_INDIRECT, CONSTANT, FUNC, RETURN};
use crate::dialects::runner;
use crate::exec::{Compiler, Library, Semantics};
use crate::ir::{Dialect, Op};

pub(super) fn define(d: &mut Dialect) {
    d.add(Library(runner::routine));
    d.extend(FUNC).with(Semantics::Function);
    d.extend(RETURN).semantics(returns);
    d.extend(CALL).semantics(calls);
    d.extend(CALL_INDIRECT).semantics(|c, _| {
        let (callee, arguments) = (c.get("callee"), c.group("callee_operands"));
        c.call(callee, &arguments);
    });
    d.extend(CONSTANT).semantics(|c, op| match (c.callee(c.ir.prop(op, "value")), c.result()) {
        (Some(function), result) => c.assign(&[result], &[function]),
        (None, _) => c.unsupported(),
    });
}

pub fn returns(c: &mut Compiler, _: Op) {
    let results = c.operands();
    c.finish(&results);
}

/// The semantics of a call of the function that the property `callee` names.
pub fn calls(c: &mut Compiler, op: Op) {
    match (c.callee(c.ir.prop(op, "callee")), c.operands()) {
        (Some(callee), arguments) => c.call(callee, &arguments),
        (None, _) => c.unsupported(),
    }
}
