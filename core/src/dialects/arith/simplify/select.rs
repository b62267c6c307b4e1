//! Choices that are already made, or that are plain logic.

use super::matching::Special::{One, Zero};
use super::matching::*;
use super::{Folds, Patterns};
use crate::dialects::arith::{IntPredicate, binary, cast, cmpi, select};
use crate::dialects::ub;
use crate::ir::{Attr, Ir, Op, Type, Value};
use crate::rewrite::{Attempt, Fold, Rewriter, require};

pub(super) const FOLDS: Folds = &[
    ("select", "Choose between the same", "Both choices are one value.", "one value as both choices", |ir, op| {
        let [_, if_true, if_false] = parts(ir, op);
        (if_true == if_false).then(|| if_true.into())
    }),
    ("select", "Choose now", "The condition is a constant.", "a constant condition", |ir, op| {
        let [condition, if_true, if_false] = parts(ir, op);
        [(One, if_true), (Zero, if_false)].iter().find(|case| case.0.is(ir, condition)).map(|case| case.1.into())
    }),
    (
        "select",
        "Choose what is not poison",
        "Any value may stand in for poison, so the other choice may.",
        "`ub.poison` as a choice",
        |ir, op| {
            let [_, if_true, if_false] = parts(ir, op);
            let is_poison = |value| ir.constant(value).is_some_and(|constant| ub::is_poison(ir, constant));
            [(if_true, if_false), (if_false, if_true)].iter().find(|pair| is_poison(pair.0)).map(|pair| pair.1.into())
        },
    ),
    (
        "select",
        "Use the condition itself",
        "It gives true where the condition holds, and false elsewhere.",
        "the choices `true` and `false`, in that order",
        |ir, op| {
            let [condition, if_true, if_false] = parts(ir, op);
            (ir.result_type(op) == Type::I1 && One.is(ir, if_true) && Zero.is(ir, if_false)).then(|| condition.into())
        },
    ),
    (
        "select",
        "Choose among equals",
        "Where the other value would be chosen, the two are equal.",
        "a condition that tests the two choices with `eq` or `ne`",
        choose_among_equals,
    ),
];

pub(super) const PATTERNS: Patterns = &[
    (
        "select",
        "Skip an inner choice",
        "The inner op has the same condition, so its choice is known.",
        skip_inner_choice,
    ),
    ("select", "Swap the choices", "Negating the condition is exchanging the choices.", |rewriter, op| {
        let [condition, if_true, if_false] = parts(rewriter, op);
        let plain = complemented(rewriter, condition).filter(|&plain| rewriter.type_of(plain) == Type::I1);
        let plain = plain.ok_or("its condition is not the negation of a scalar")?;
        rewriter.replace_with(op, select(rewriter, plain, if_false, if_true));
        Ok(())
    }),
    (
        "select",
        "Compute from the condition",
        "A choice between 1 and 0 is the condition, or its negation, extended with zeros.",
        from_condition,
    ),
    ("xori", "Negate the predicate", "The opposite comparison needs no negation.", |rewriter, op| {
        let negated = complemented(rewriter, rewriter.result(op)).filter(|_| rewriter.result_type(op) == Type::I1);
        let comparison = rewriter.defined_by(negated.ok_or("it is not the negation of an `i1`")?, "arith.cmpi");
        let comparison = comparison.ok_or("what it negates is not a comparison of integers")?;
        let [left, right] = sides(rewriter, comparison);
        rewriter.replace_with(op, cmpi(rewriter, IntPredicate::of(rewriter, comparison).negated(), left, right));
        Ok(())
    }),
];

/// The condition and the two choices.
fn parts(ir: &Ir, op: Op) -> [Value; 3] {
    [0, 1, 2].map(|position| ir.operand(op, position))
}

fn choose_among_equals(ir: &mut Ir, op: Op) -> Option<Fold> {
    let [condition, if_true, if_false] = parts(ir, op);
    let comparison = ir.defined_by(condition, "arith.cmpi")?;
    either_way(ir, comparison).find(|&compared| compared == [if_true, if_false])?;
    match IntPredicate::of(ir, comparison) {
        IntPredicate::Eq => Some(if_false.into()),
        IntPredicate::Ne => Some(if_true.into()),
        _ => None,
    }
}

fn skip_inner_choice(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let mut operands = parts(rewriter, op);
    let inner = [2, 1].into_iter().find_map(|side| {
        let inner = parts(rewriter, rewriter.defined_by(operands[side], "arith.select")?);
        (inner[0] == operands[0]).then_some((side, inner[side]))
    });
    let (side, chosen) = inner.ok_or("neither choice comes from a `select` with the same condition")?;
    operands[side] = chosen;
    rewriter.replace_with(op, select(rewriter, operands[0], operands[1], operands[2]));
    Ok(())
}

fn from_condition(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ([mut bit, if_true, if_false], ty) = (parts(rewriter, op), rewriter.result_type(op));
    require!(rewriter.is_signless_int(ty), "its result is not a scalar integer of fixed width");
    let is_negated = Zero.is(rewriter, if_true) && One.is(rewriter, if_false);
    require!(
        is_negated || One.is(rewriter, if_true) && Zero.is(rewriter, if_false),
        "its choices are not zero and one"
    );
    if is_negated {
        let all_ones = rewriter.literal(Attr::TRUE);
        bit = rewriter.insert_value(binary(rewriter, "arith.xori", bit, all_ones));
    }
    if ty != Type::I1 {
        bit = rewriter.insert_value(cast("arith.extui", bit, ty));
    }
    rewriter.replace_op(op, &[bit]);
    Ok(())
}
