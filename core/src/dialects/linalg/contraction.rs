//! The rule that the body of a product, where generic form spells it out, multiplies and adds.

use crate::ir::{Block, Ir, Op, Result, Value, error, msg};

/// A sum, and the product that goes with it.
const SUMS_OF_PRODUCTS: [(&str, &str); 4] = [
    ("arith.addf", "arith.mulf"),
    ("arith.addi", "arith.muli"),
    ("arith.ori", "arith.andi"),
    ("complex.add", "complex.mul"),
];

pub(super) fn verify_body(ir: &Ir, op: Op) -> Result {
    if ir.body(op).is_some_and(|body| multiplies_and_adds(ir, body).unwrap_or(false)) {
        return Ok(());
    }
    Err(error!("needs a body that adds the product of its inputs to its output")
        .help(msg!("`linalg.generic` can have any body")))
}

fn multiplies_and_adds(ir: &Ir, body: Block) -> Option<bool> {
    let (&[a, b, out], &[yielded]) = (ir.args(body), ir.operands(ir.last_op(body)?)) else { return None };
    let binary = |value| {
        let op = ir.defining_op(value)?;
        let &[left, right] = ir.operands(op) else { return None };
        Some((ir.op_name(op), [unconverted(ir, body, left)?, unconverted(ir, body, right)?]))
    };
    let (sum, terms) = binary(unconverted(ir, body, yielded)?)?;
    let (product, factors) = binary(terms[1 - terms.iter().position(|&term| term == out)?])?;
    Some(SUMS_OF_PRODUCTS.contains(&(sum, product)) && (factors == [a, b] || factors == [b, a]))
}

/// `value` before any casts and other harmless ops of one operand. An unknown op may be one, as `complex.conj` is.
fn unconverted(ir: &Ir, body: Block, value: Value) -> Option<Value> {
    let source = |&value: &Value| {
        let op = ir.defining_op(value).filter(|&op| !ir.def(op).is_registered() || ir.is_effect_free(op))?;
        (ir.operands(op).len() == 1).then(|| ir.operand(op, 0))
    };
    // Dominance is yet to be checked, so the chain may be a circle.
    std::iter::successors(Some(value), source).take(ir.ops(body).count()).last()
}
