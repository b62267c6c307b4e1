//! The ops that are operators of C, and so may stand in an expression.

use super::types::*;
use crate::dialects::constraints::I1;
use crate::ir::{AttrConstraint, Dialect, EnumDef, Ir, Op, OpDef, Result, Type, TypeConstraint, bail, ensure};
use crate::rewrite::Fold;

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    Conditional,
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equality,
    Relation,
    ThreeWay,
    Shift,
    Sum,
    Product,
    Prefix,
    Postfix,
    Primary,
}

/// The record of an op that may stand in an expression.
#[derive(Clone, Copy)]
pub struct Operator {
    /// What stands before its one operand or between its two; empty if it is written in another way.
    pub symbol: &'static str,
    pub precedence: Precedence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Predicate {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    ThreeWay,
}

static PREDICATE: EnumDef = EnumDef::new(
    "emitc.cmp_predicate",
    &[("eq", 0), ("ne", 1), ("lt", 2), ("le", 3), ("gt", 4), ("ge", 5), ("three_way", 6)],
);

const COMPARISONS: [(Predicate, &str, Precedence); 7] = [
    (Predicate::Eq, "==", Precedence::Equality),
    (Predicate::Ne, "!=", Precedence::Equality),
    (Predicate::Lt, "<", Precedence::Relation),
    (Predicate::Le, "<=", Precedence::Relation),
    (Predicate::Gt, ">", Precedence::Relation),
    (Predicate::Ge, ">=", Precedence::Relation),
    (Predicate::ThreeWay, "<=>", Precedence::ThreeWay),
];

const BINARY: [(&str, &str, &str, Precedence, TypeConstraint); 10] = [
    ("emitc.add", "C's `a + b`.", "+", Precedence::Sum, C_TYPE),
    ("emitc.sub", "C's `a - b`.", "-", Precedence::Sum, C_TYPE),
    ("emitc.mul", "C's `a * b`.", "*", Precedence::Product, C_NUMBER),
    ("emitc.div", "C's `a / b`.", "/", Precedence::Product, C_NUMBER),
    ("emitc.rem", "C's `a % b`.", "%", Precedence::Product, C_INTEGER),
    ("emitc.bitwise_and", "C's `a & b`.", "&", Precedence::BitAnd, C_TYPE),
    ("emitc.bitwise_or", "C's `a | b`.", "|", Precedence::BitOr, C_TYPE),
    ("emitc.bitwise_xor", "C's `a ^ b`.", "^", Precedence::BitXor, C_TYPE),
    ("emitc.bitwise_left_shift", "C's `a << b`.", "<<", Precedence::Shift, C_TYPE),
    ("emitc.bitwise_right_shift", "C's `a >> b`.", ">>", Precedence::Shift, C_TYPE),
];

const UNARY: [(&str, &str, &str); 3] = [
    ("emitc.unary_minus", "C's `-a`.", "-"),
    ("emitc.unary_plus", "C's `+a`.", "+"),
    ("emitc.bitwise_not", "C's `~a`.", "~"),
];

const LOGICAL: [(&str, &str, &str, Precedence); 2] = [
    ("emitc.logical_and", "C's `a && b`.", "&&", Precedence::And),
    ("emitc.logical_or", "C's `a || b`.", "||", Precedence::Or),
];

pub(super) fn define(d: &mut Dialect) {
    for (name, summary, symbol, precedence, numbers) in BINARY {
        binary(d.op(name, summary), numbers.clone(), numbers)
            .with(Operator { symbol, precedence })
            .format("$lhs `,` $rhs attr-dict `:` functional-type(operands, $result)");
    }
    d.extend("emitc.add").verify(verify_add);
    d.extend("emitc.sub").verify(verify_sub);
    for (name, summary, symbol) in UNARY {
        d.op(name, summary)
            .operand("operand", C_TYPE)
            .result("result", C_TYPE)
            .with(Operator { symbol, precedence: Precedence::Prefix })
            .format("$operand attr-dict `:` functional-type($operand, $result)");
    }
    for (name, summary, symbol, precedence) in LOGICAL {
        binary(d.op(name, summary), C_TYPE, I1)
            .with(Operator { symbol, precedence })
            .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)");
    }

    d.op("emitc.logical_not", "C's `!a`.")
        .operand("operand", C_TYPE)
        .result("result", I1)
        .with(Operator { symbol: "!", precedence: Precedence::Prefix })
        .format("$operand attr-dict `:` type($operand)");

    binary(d.op("emitc.cmp", "Compares two values as C does."), C_TYPE, C_TYPE)
        .prop("predicate", AttrConstraint::keyword_of(&PREDICATE, Type::I64))
        .in_expressions(Precedence::Relation)
        .format("$predicate `,` $lhs `,` $rhs attr-dict `:` functional-type(operands, $result)");

    d.op("emitc.conditional", "C's `c ? a : b`.")
        .operand("condition", I1)
        .operand("true_value", C_TYPE)
        .operand("false_value", C_TYPE)
        .result("result", C_TYPE)
        .same_type(&["result", "true_value", "false_value"])
        .in_expressions(Precedence::Conditional)
        .format("$condition `,` $true_value `,` $false_value attr-dict `:` type($result)");

    d.op("emitc.cast", "C's `(type) a`.")
        .operand("source", C_TYPE)
        .result("dest", C_TYPE)
        .in_expressions(Precedence::Prefix)
        .format("$source attr-dict `:` type($source) `to` type($dest)")
        .verify(verify_cast)
        .fold(
            "Drop a cast to the same type",
            "The value has that type already.",
            "an operand that has the result's type",
            fold_cast,
        );
}

fn binary(def: &mut OpDef, operands: TypeConstraint, result: TypeConstraint) -> &mut OpDef {
    def.operand("lhs", operands.clone()).operand("rhs", operands).result("result", result)
}

impl OpDef {
    /// Makes it an [`Operator`] that has no plain symbol.
    pub(super) fn in_expressions(&mut self, precedence: Precedence) -> &mut Self {
        self.with(Operator { symbol: "", precedence })
    }
}

impl Operator {
    pub fn of(ir: &Ir, op: Op) -> Option<Operator> {
        let comparison = Predicate::of(ir, op).map(|predicate| COMPARISONS[predicate as usize]);
        comparison.map(|(_, symbol, precedence)| Operator { symbol, precedence }).or_else(|| ir.record(op).copied())
    }
}

impl Predicate {
    /// That of an `emitc.cmp`.
    pub fn of(ir: &Ir, op: Op) -> Option<Predicate> {
        let number = ir.is(op, "emitc.cmp").then(|| ir.int_prop(op, "predicate"))??;
        Some(COMPARISONS.get(usize::try_from(number).ok()?)?.0)
    }
}

fn is_offset(ir: &Ir, ty: Type) -> bool {
    ir.is_int(ty) || is_opaque(ir, ty)
}

fn verify_add(ir: &Ir, op: Op) -> Result {
    let (lhs, rhs) = (ir.get_type(op, "lhs"), ir.get_type(op, "rhs"));
    for (pointer, other) in [(lhs, rhs), (rhs, lhs)] {
        let fits = pointee(ir, pointer).is_none() || is_offset(ir, other);
        ensure!(fits, "can add only an integer or an opaque value to a pointer, not {}", other);
    }
    Ok(())
}

fn verify_sub(ir: &Ir, op: Op) -> Result {
    let (lhs, rhs, result) = (ir.get_type(op, "lhs"), ir.get_type(op, "rhs"), ir.result_type(op));
    match (pointee(ir, lhs), pointee(ir, rhs)) {
        (None, Some(_)) => bail!("can subtract a pointer only from a pointer, not from {}", lhs),
        (Some(_), None) if !is_offset(ir, rhs) => {
            bail!("can subtract only an integer, a pointer or an opaque value from a pointer, not {}", rhs)
        }
        (Some(_), Some(_)) if !is_offset(ir, result) && CType::of(ir, result) != Some(CType::PtrDiff) => {
            bail!("subtracts pointers, which gives an integer, `!emitc.ptrdiff_t` or an opaque value, not {}", result)
        }
        _ => Ok(()),
    }
}

fn verify_cast(ir: &Ir, op: Op) -> Result {
    let (from, to) = (ir.get_type(op, "source"), ir.result_type(op));
    let is_possible = match CType::of(ir, from) {
        Some(CType::Array(shape, element)) => matches!(shape, [size] if *size > 0) && pointee(ir, to) == Some(element),
        _ => is_scalar(ir, from) && is_scalar(ir, to),
    };
    ensure!(is_possible, "cannot convert {} to {}", from, to);
    Ok(())
}

/// An expression must keep one operator.
fn fold_cast(ir: &mut Ir, op: Op) -> Option<Fold> {
    let source = ir.operand(op, 0);
    let is_alone = super::is_in_expression(ir, op)
        && ir.defining_op(source).is_none()
        && ir.users(ir.result(op)).any(|user| ir.is(user, super::YIELD));
    (ir.type_of(source) == ir.result_type(op) && !is_alone).then(|| source.into())
}
