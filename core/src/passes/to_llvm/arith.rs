//! `convert-arith-to-llvm`.

use super::build::{counterpart, first_column};
use super::{DialectPatterns, INDEX_BITWIDTH, Lowering, Pass, Row, lower};
use crate::dialects::arith::{IntPredicate, splat_int_of};
use crate::dialects::builtin::UNREALIZED_CAST;
use crate::dialects::llvm::{self, struct_type};
use crate::ir::{Ir, Op, OpSpec, Type, Value, msg};
use crate::passes::arith_expand::expand_quotients;
use crate::rewrite::{Attempt, require};

pub static PASS: Pass = Pass {
    name: "convert-arith-to-llvm",
    summary: "Turns arith into LLVM's instructions, and `index` into `i64`.",
    anchor: None,
    options: &[INDEX_BITWIDTH],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

pub(super) const PATTERNS: DialectPatterns = DialectPatterns {
    dialect: "arith",
    prepare: |rewriter, scope, _| expand_quotients(rewriter, scope),
    rows: &[ROWS],
};

const INSTRUCTIONS: [(&str, &str); 34] = [
    ("arith.addf", "llvm.fadd"),
    ("arith.mulf", "llvm.fmul"),
    ("arith.subf", "llvm.fsub"),
    ("arith.divf", "llvm.fdiv"),
    ("arith.addi", "llvm.add"),
    ("arith.muli", "llvm.mul"),
    ("arith.subi", "llvm.sub"),
    ("arith.maximumf", "llvm.intr.maximum"),
    ("arith.minimumf", "llvm.intr.minimum"),
    ("arith.maxnumf", "llvm.intr.maxnum"),
    ("arith.minnumf", "llvm.intr.minnum"),
    ("arith.remf", "llvm.frem"),
    ("arith.negf", "llvm.fneg"),
    ("arith.divsi", "llvm.sdiv"),
    ("arith.divui", "llvm.udiv"),
    ("arith.remui", "llvm.urem"),
    ("arith.andi", "llvm.and"),
    ("arith.ori", "llvm.or"),
    ("arith.xori", "llvm.xor"),
    ("arith.shli", "llvm.shl"),
    ("arith.shrsi", "llvm.ashr"),
    ("arith.shrui", "llvm.lshr"),
    ("arith.maxsi", "llvm.intr.smax"),
    ("arith.maxui", "llvm.intr.umax"),
    ("arith.minsi", "llvm.intr.smin"),
    ("arith.minui", "llvm.intr.umin"),
    ("arith.extsi", "llvm.sext"),
    ("arith.extui", "llvm.zext"),
    ("arith.trunci", "llvm.trunc"),
    ("arith.extf", "llvm.fpext"),
    ("arith.sitofp", "llvm.sitofp"),
    ("arith.uitofp", "llvm.uitofp"),
    ("arith.fptosi", "llvm.fptosi"),
    ("arith.fptoui", "llvm.fptoui"),
];

const ROWS: &[Row] = &[
    Row {
        ops: &first_column(&INSTRUCTIONS),
        title: "Lower arithmetic",
        explanation: "LLVM has an instruction that computes the same, with the same flags.",
        convert: |this, op| {
            this.check_floats(op)?;
            this.lower_one_to_one(op, counterpart(&INSTRUCTIONS, this.op_name(op)))
        },
    },
    Row {
        ops: &["arith.constant"],
        title: "Lower a constant",
        explanation: "LLVM's constants are part of the instructions that use them. In MLIR every value needs an op.",
        convert: |this, op| this.lower_one_to_one(op, llvm::CONSTANT),
    },
    Row {
        ops: &["arith.select"],
        title: "Lower a choice",
        explanation: "`llvm.select` chooses between values of any type, descriptors too.",
        convert: |this, op| this.lower_one_to_one(op, "llvm.select"),
    },
    Row {
        ops: &["arith.cmpi", "arith.cmpf"],
        title: "Lower a comparison",
        explanation: "LLVM has the same predicates.",
        convert: comparison,
    },
    Row {
        ops: &["arith.remsi"],
        title: "Lower a signed remainder",
        explanation: "`llvm.srem` computes the same, but is undefined for the least integer and -1.",
        convert: signed_remainder,
    },
    Row {
        ops: &["arith.truncf"],
        title: "Lower a rounding",
        explanation: "`llvm.fptrunc` rounds to the nearest float. Any other direction takes an intrinsic.",
        convert: truncate_float,
    },
    Row {
        ops: &["arith.bitcast"],
        title: "Lower a bitcast",
        explanation: "The bits stay as they are. A descriptor does not say what type its elements have.",
        convert: |this, op| match this.llvm_type_of(this.operand(op, 0)) == this.llvm_type(this.result_type(op)) {
            true => {
                let operand = this.lowered(this.operand(op, 0));
                this.finish(op, operand)
            }
            false => this.lower_one_to_one(op, "llvm.bitcast"),
        },
    },
    Row {
        ops: &["arith.index_cast", "arith.index_castui"],
        title: "Lower an index cast",
        explanation: "`index` is an ordinary integer now, so the cast cuts it, extends it, or does nothing.",
        convert: index_cast,
    },
    Row {
        ops: &["arith.addui_extended"],
        title: "Lower a sum with its carry",
        explanation: "An llvm op has one result, so the intrinsic gives a struct of the sum and the carry.",
        convert: extended_sum,
    },
    Row {
        ops: &["arith.mulsi_extended", "arith.mului_extended"],
        title: "Lower a wide product",
        explanation: "The product is computed at twice the width, and then cut in two.",
        convert: extended_product,
    },
];

fn comparison(this: &mut Lowering, op: Op) -> Attempt {
    this.check_floats(op)?;
    let name = if this.is(op, "arith.cmpi") { "llvm.icmp" } else { "llvm.fcmp" };
    this.lower_by_rows(op, &mut |this, operands, ty| {
        let spec = OpSpec::new(name).prop("predicate", this.prop(op, "predicate")).operands(operands).result(ty);
        this.insert_value(this.with_fast_math(spec, op))
    })
}

/// The integer in each element of `value`, also where that is a constant which has been lowered.
fn known_int(ir: &Ir, value: Value) -> Option<i64> {
    let earlier = ir.defined_by(value, UNREALIZED_CAST).and_then(|cast| ir.operands(cast).first().copied());
    splat_int_of(ir, earlier.unwrap_or(value))
}

/// MLIR emits `llvm.srem` alone, with which x86 traps where `arith.remsi` gives 0.
pub(super) fn signed_remainder(this: &mut Lowering, op: Op) -> Attempt {
    let [dividend, divisor] = [0, 1].map(|position| known_int(this, this.operand(op, position)));
    let width = this.int_width(this.element_of(this.result_type(op))).unwrap_or(64);
    let is_least = |number: i64| width <= 64 && number == i64::MIN >> (64 - width.max(1));
    if divisor.is_some_and(|divisor| divisor != -1) || dividend.is_some_and(|dividend| !is_least(dividend)) {
        return this.lower_one_to_one(op, "llvm.srem");
    }
    this.lower_by_rows(op, &mut |this, operands, ty| {
        this.explain(|_| msg!("So a divisor of -1 becomes 1, which leaves the same remainder: 0."));
        let [minus_one, one] = [-1, 1].map(|number| this.int_constant(ty, number));
        let is_minus_one = this.icmp(IntPredicate::Eq, operands[1], minus_one);
        let divisor = this.build("llvm.select", &[is_minus_one, one, operands[1]], ty);
        this.insert_value(this.spec_like(op, "llvm.srem").operands(&[operands[0], divisor]).result(ty))
    })
}

/// LLVM's name for each of arith's rounding modes, in their order.
const ROUNDING_MODES: [&str; 5] = ["tonearest", "downward", "upward", "towardzero", "tonearestaway"];

fn truncate_float(this: &mut Lowering, op: Op) -> Attempt {
    this.check_floats(op)?;
    let Some(mode) = this.int_prop(op, "roundingmode") else { return this.lower_one_to_one(op, "llvm.fptrunc") };
    this.lower_by_rows(op, &mut |this, operands, ty| {
        let mut spec = this.spec_like(op, "llvm.intr.experimental.constrained.fptrunc");
        spec.props.clear();
        let spec = spec
            .prop("roundingmode", llvm::keyword_attr(this, &llvm::ROUNDING, ROUNDING_MODES[mode as usize]))
            .prop("fpExceptionBehavior", this.int_attr(Type::I64, 0));
        this.insert_value(spec.operands(operands).result(ty))
    })
}

fn index_cast(this: &mut Lowering, op: Op) -> Attempt {
    let (source, result) = (this.operand(op, 0), this.result_type(op));
    if this.element_of(this.type_of(source)) == this.element_of(result) {
        let source = this.lowered(source);
        return this.finish(op, source);
    }
    require!(!this.is_memref(result), "the elements of a memref cannot change their width in place");
    let extension = if this.is(op, "arith.index_cast") { "llvm.sext" } else { "llvm.zext" };
    this.lower_by_rows(op, &mut |this, operands, ty| this.resize(operands[0], ty, extension))
}

/// The llvm type of the first result of an op with two, unless that is an array of vectors.
pub(super) fn flat_type(this: &Lowering, op: Op) -> Attempt<Type> {
    let ty = this.result_type(op);
    require!(this.rank(ty) < Some(2), "it has two results, and its vectors have more than one dimension");
    Ok(this.llvm_type(ty))
}

/// The members of the struct `pair` take the place of the two results of `op`.
pub(super) fn finish_with_pair(this: &mut Lowering, op: Op, pair: Value) -> Attempt {
    let members = [0, 1].map(|position| this.extract_value(pair, &[position]));
    this.replace_converted(op, &members);
    Ok(())
}

fn extended_sum(this: &mut Lowering, op: Op) -> Attempt {
    let ty = flat_type(this, op)?;
    let (operands, both) = (this.lowered_operands(op), struct_type(this, &[ty, this.with_element(ty, Type::I1)]));
    let pair = this.build("llvm.intr.uadd.with.overflow", &operands, both);
    finish_with_pair(this, op, pair)
}

fn extended_product(this: &mut Lowering, op: Op) -> Attempt {
    let ty = flat_type(this, op)?;
    let width = this.int_width(this.element_or_self(ty)).unwrap_or(64);
    let wide = this.with_element(ty, this.int_type(2 * width));
    let extension = if this.is(op, "arith.mulsi_extended") { "llvm.sext" } else { "llvm.zext" };
    let operands = this.lowered_operands(op);
    let [left, right] = [0, 1].map(|position| this.resize(operands[position], wide, extension));
    let product = this.binary("llvm.mul", left, right);
    let low = this.resize(product, ty, extension);
    let distance = this.int_constant(wide, width.into());
    let shifted = this.binary("llvm.lshr", product, distance);
    let high = this.resize(shifted, ty, extension);
    this.replace_converted(op, &[low, high]);
    Ok(())
}
