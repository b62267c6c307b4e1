//! What the ops of `arith` do that are more than a formula.

use crate::ir::Dialect;

pub(super) fn define(d: &mut Dialect) {
    d.extend("arith.constant").semantics(|c, op| match c.ir.prop(op, "value") {
        Some(value) => c.constant(value),
        None => c.unsupported(),
    });
    d.extend("arith.select").semantics(|c, _| {
        let [result, condition, if_true, if_false] =
            ["result", "condition", "true_value", "false_value"].map(|it| c.get(it));
        c.select(result, condition, if_true, if_false);
    });
}
