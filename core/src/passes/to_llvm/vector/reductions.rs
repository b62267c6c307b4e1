//! Reductions of one row.

use super::REASSOCIATE;
use crate::dialects::arith::{FAST_MATH, IntPredicate, fast_math_of};
use crate::dialects::llvm::fast_math_attr;
use crate::dialects::vector::{Kind, mask_around};
use crate::ir::{Op, OpSpec};
use crate::passes::to_llvm::{Lowering, Row};
use crate::rewrite::{Attempt, require};

pub(super) const ROWS: &[Row] = &[Row {
    ops: &["vector.reduction"],
    title: "Lower a reduction",
    explanation: "LLVM has an intrinsic for each kind. Only those that round take the accumulator, since there the order matters.",
    convert: reduction,
}];

/// How the accumulator comes in.
enum Accumulator {
    /// The intrinsic starts from it.
    Start,
    /// This op combines it with the total.
    Combined(&'static str),
    /// It is chosen if it compares like this with the total.
    Chosen(IntPredicate),
}

/// By the `arith` op of each kind: the end of the intrinsic's name.
const KINDS: [(&str, &str, Accumulator); 15] = [
    ("arith.addf", "fadd", Accumulator::Start),
    ("arith.mulf", "fmul", Accumulator::Start),
    ("arith.addi", "add", Accumulator::Combined("llvm.add")),
    ("arith.muli", "mul", Accumulator::Combined("llvm.mul")),
    ("arith.andi", "and", Accumulator::Combined("llvm.and")),
    ("arith.ori", "or", Accumulator::Combined("llvm.or")),
    ("arith.xori", "xor", Accumulator::Combined("llvm.xor")),
    ("arith.minui", "umin", Accumulator::Chosen(IntPredicate::Ule)),
    ("arith.minsi", "smin", Accumulator::Chosen(IntPredicate::Sle)),
    ("arith.maxui", "umax", Accumulator::Chosen(IntPredicate::Uge)),
    ("arith.maxsi", "smax", Accumulator::Chosen(IntPredicate::Sge)),
    ("arith.minnumf", "fmin", Accumulator::Combined("llvm.intr.minnum")),
    ("arith.maxnumf", "fmax", Accumulator::Combined("llvm.intr.maxnum")),
    ("arith.minimumf", "fminimum", Accumulator::Combined("llvm.intr.minimum")),
    ("arith.maximumf", "fmaximum", Accumulator::Combined("llvm.intr.maximum")),
];

fn reduction(this: &mut Lowering, op: Op) -> Attempt {
    require!(mask_around(this, op).is_none(), "it stands in a `vector.mask`");
    this.check_floats(op)?;
    let (kind, ty) = (Kind::of(this, op), this.llvm_type(this.result_type(op)));
    let (_, ending, accumulator) =
        KINDS.iter().find(|row| Some(row.0) == kind.arith_op(this, ty)).ok_or("LLVM has no such reduction")?;
    let (name, operands) = (format!("llvm.intr.vector.reduce.{ending}"), this.lowered_operands(op));
    let (mut spec, mut flags, acc) = (OpSpec::new(&name).result(ty), fast_math_of(this, op), operands.get(1).copied());
    if let Accumulator::Start = accumulator {
        let identity = this.float_attr(ty, if kind == Kind::ADD { 0.0 } else { 1.0 });
        spec = spec.operand(acc.unwrap_or_else(|| this.constant_of(identity, ty)));
        flags |= FAST_MATH.value("reassoc").filter(|_| this.flag(REASSOCIATE.name)).unwrap_or(0);
    }
    let flags = this.is_float(ty).then(|| fast_math_attr(this, flags));
    let total = this.insert_value(spec.operand(operands[0]).prop("fastmathFlags", flags));
    let total = match (accumulator, acc) {
        (Accumulator::Combined(name), Some(acc)) if flags.is_some() => this.binary(name, total, acc),
        (Accumulator::Combined(name), Some(acc)) => this.binary(name, acc, total),
        (&Accumulator::Chosen(predicate), Some(acc)) => {
            let wins = this.icmp(predicate, acc, total);
            this.build("llvm.select", &[wins, acc, total], ty)
        }
        _ => total,
    };
    this.finish(op, total)
}
