//! Computing ops of constants, by the arithmetic that the interpreter uses too.
//!
//! What has no defined value, such as a division by zero, stays as it is. So does what MLIR leaves.

use smallvec::SmallVec;

use super::extend_each;
use super::matching::{Special, filled};
use crate::dialects::ub;
use crate::exec::scalar::Computation;
use crate::ir::{Attr, AttrKind, Dialect, Ir, Op};
use crate::rewrite::{Fold, FoldFn, FoldRule, Folded};

pub const COMPUTE: FoldRule = FoldRule {
    title: "Compute a constant",
    explanation: "All its operands are constants.",
    needs: "constant operands, for which the result is defined",
    apply: compute,
};

pub const SPREAD_POISON: FoldRule = FoldRule {
    title: "Spread poison",
    explanation: "What is computed from poison is poison.",
    needs: "`ub.poison` as an operand",
    apply: spread_poison,
};

/// Ops, whether poison spreads through them, and how they are computed.
const COMPUTED: [(&str, bool, FoldFn); 9] = [
    ("addi subi muli divui divsi ceildivui floordivsi remui andi ori xori maxsi maxui minsi minui", true, compute),
    ("mulsi_extended mului_extended negf addf subf mulf divf remf maximumf minimumf maxnumf minnumf", true, compute),
    ("extui extsi trunci uitofp sitofp fptoui fptosi index_cast index_castui", true, compute),
    ("addui_extended shli shrui shrsi cmpi select", false, compute),
    ("bitcast", false, |ir, op| compute(ir, op).or_else(|| is_scalar(ir, op).then(|| spread_poison(ir, op))?)),
    ("cmpf", false, |ir, op| is_scalar(ir, op).then(|| compute(ir, op))?),
    ("ceildivsi", true, ceiling_quotient),
    ("remsi", true, signed_remainder),
    ("extf truncf", true, exact_conversion),
];

pub(super) fn define(d: &mut Dialect) {
    for (ops, spreads_poison, apply) in COMPUTED {
        if spreads_poison {
            extend_each(d, ops, |def| def.folds(&[SPREAD_POISON]));
        }
        extend_each(d, ops, |def| def.folds(&[FoldRule { apply, ..COMPUTE }]));
    }
}

pub fn constant_operands(ir: &Ir, op: Op) -> Option<SmallVec<[Attr; 3]>> {
    ir.operands(op).iter().map(|&operand| ir.constant(operand)).collect()
}

pub fn compute(ir: &mut Ir, op: Op) -> Option<Fold> {
    let operands = constant_operands(ir, op)?;
    let result = |(position, &result)| {
        let computation = Computation::of(ir, op, position)?.without_promises();
        computation.on_constants(ir, &operands, ir.type_of(result)).ok().map(Folded::Constant)
    };
    ir.results(op).iter().enumerate().map(result).collect::<Option<_>>().map(Fold::Results)
}

fn spread_poison(ir: &mut Ir, op: Op) -> Option<Fold> {
    let poison =
        ir.operands(op).iter().filter_map(|&operand| ir.constant(operand)).find(|&attr| ub::is_poison(ir, attr))?;
    Some(Fold::Results(ir.results(op).iter().map(|_| Folded::Constant(poison)).collect()))
}

fn is_scalar(ir: &Ir, op: Op) -> bool {
    ir.element_type(ir.result_type(op)).is_none()
}

/// MLIR negates the operands on its way, and so gives up on the least integer.
fn ceiling_quotient(ir: &mut Ir, op: Op) -> Option<Fold> {
    let is_least = |position| Special::SignedMin.is(ir, ir.operand(op, position));
    let gives_up = (is_least(0) || is_least(1)) && !Special::Zero.is(ir, ir.operand(op, 0));
    if gives_up { None } else { compute(ir, op) }
}

/// The remainder by -1 is zero, even where the quotient overflows.
fn signed_remainder(ir: &mut Ir, op: Op) -> Option<Fold> {
    let is_by_minus_one = constant_operands(ir, op).is_some() && Special::AllOnes.is(ir, ir.operand(op, 1));
    if is_by_minus_one { filled(ir, ir.result_type(op), 0).map(Fold::from) } else { compute(ir, op) }
}

/// A conversion between float formats is folded only where it loses nothing.
fn exact_conversion(ir: &mut Ir, op: Op) -> Option<Fold> {
    let (constant, target) = (ir.constant(ir.operand(op, 0))?, ir.float_kind(ir.element_or_self(ir.result_type(op)))?);
    let is_exact = |element| match *ir.attr_kind(element) {
        AttrKind::Float(ty, bits) => ir.float_kind(ty).is_some_and(|source| source.convert(bits, target).1),
        _ => false,
    };
    let are_exact = ir.as_dense(constant).map_or_else(|| is_exact(constant), |dense| dense.stored(ir).all(is_exact));
    if are_exact { compute(ir, op) } else { None }
}
