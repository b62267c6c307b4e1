//! `convert-index-to-llvm`.

use super::arith::signed_remainder;
use super::build::{counterpart, first_column};
use super::{DialectPatterns, INDEX_BITWIDTH, Lowering, Pass, Row, lower, no_preparation};
use crate::dialects::arith::IntPredicate;
use crate::dialects::index::predicate_of;
use crate::ir::{Attr, Op};
use crate::rewrite::Attempt;

pub static PASS: Pass = Pass {
    name: "convert-index-to-llvm",
    summary: "Turns the index dialect into LLVM's instructions on `i64`.",
    anchor: None,
    options: &[INDEX_BITWIDTH],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

pub(super) const PATTERNS: DialectPatterns =
    DialectPatterns { dialect: "index", prepare: no_preparation, rows: &[ROWS] };

const INSTRUCTIONS: [(&str, &str); 16] = [
    ("index.add", "llvm.add"),
    ("index.sub", "llvm.sub"),
    ("index.mul", "llvm.mul"),
    ("index.divs", "llvm.sdiv"),
    ("index.divu", "llvm.udiv"),
    ("index.remu", "llvm.urem"),
    ("index.maxs", "llvm.intr.smax"),
    ("index.maxu", "llvm.intr.umax"),
    ("index.mins", "llvm.intr.smin"),
    ("index.minu", "llvm.intr.umin"),
    ("index.shl", "llvm.shl"),
    ("index.shrs", "llvm.ashr"),
    ("index.shru", "llvm.lshr"),
    ("index.and", "llvm.and"),
    ("index.or", "llvm.or"),
    ("index.xor", "llvm.xor"),
];

const ROWS: &[Row] = &[
    Row {
        ops: &first_column(&INSTRUCTIONS),
        title: "Lower index arithmetic",
        explanation: "An index is an ordinary integer now, and LLVM has an instruction that computes the same.",
        convert: |this, op| this.lower_one_to_one(op, counterpart(&INSTRUCTIONS, this.op_name(op))),
    },
    Row {
        ops: &["index.rems"],
        title: "Lower an index remainder",
        explanation: "`llvm.srem` computes the same, but is undefined for the least integer and -1.",
        convert: signed_remainder,
    },
    Row {
        ops: &["index.ceildivs", "index.floordivs", "index.ceildivu"],
        title: "Lower a rounded quotient",
        explanation: "LLVM's division rounds toward zero. If it leaves a remainder, the quotient may have to move by one.",
        convert: rounded_quotient,
    },
    Row {
        ops: &["index.cmp"],
        title: "Lower an index comparison",
        explanation: "LLVM has the same predicates.",
        convert: |this, op| {
            let (predicate, operands) = (predicate_of(this, op), this.lowered_operands(op));
            let holds = this.icmp(predicate, operands[0], operands[1]);
            this.finish(op, holds)
        },
    },
    Row {
        ops: &["index.casts", "index.castu"],
        title: "Lower a cast of an index",
        explanation: "An index has a width now, so the cast cuts it, extends it, or does nothing.",
        convert: |this, op| {
            let extension = if this.is(op, "index.casts") { "llvm.sext" } else { "llvm.zext" };
            this.lower_by_rows(op, &mut |this, operands, ty| this.resize(operands[0], ty, extension))
        },
    },
    Row {
        ops: &["index.constant", "index.bool.constant", "index.sizeof"],
        title: "Lower an index constant",
        explanation: "An index has a width now, so both that width and each constant are plain numbers.",
        convert: |this, op| {
            let number = match this.prop(op, "value") {
                Some(Attr::TRUE) => 1,
                Some(value) => this.as_int(value).unwrap_or(0),
                None => this.int_width(this.index_type()).unwrap_or(64).into(),
            };
            let constant = this.int_constant(this.llvm_type(this.result_type(op)), number);
            this.finish(op, constant)
        },
    },
];

/// MLIR negates the dividend for the signed ones, which overflows for the least integer.
fn rounded_quotient(this: &mut Lowering, op: Op) -> Attempt {
    let (ty, operands) = (this.index_type(), this.lowered_operands(op));
    let (is_signed, rounds_up) = (!this.is(op, "index.ceildivu"), !this.is(op, "index.floordivs"));
    let quotient = this.binary(if is_signed { "llvm.sdiv" } else { "llvm.udiv" }, operands[0], operands[1]);
    let product = this.binary("llvm.mul", quotient, operands[1]);
    let mut moves = this.icmp(IntPredicate::Ne, operands[0], product);
    if is_signed {
        let (signs, zero) = (this.binary("llvm.xor", operands[0], operands[1]), this.int_constant(ty, 0));
        let is_on_that_side = this.icmp(if rounds_up { IntPredicate::Sge } else { IntPredicate::Slt }, signs, zero);
        moves = this.binary("llvm.and", moves, is_on_that_side);
    }
    let step = this.resize(moves, ty, "llvm.zext");
    let rounded = this.binary(if rounds_up { "llvm.add" } else { "llvm.sub" }, quotient, step);
    this.finish(op, rounded)
}
