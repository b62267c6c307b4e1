//! Patterns that regroup sums and products.

use super::Patterns;
use super::matching::*;
use crate::dialects::arith::{
    IntPredicate, NO_SIGNED_WRAP, NO_UNSIGNED_WRAP, OVERFLOW, binary, cast, cmpi, overflow_flags_of,
};
use crate::exec::scalar::{Exact, Sign};
use crate::ir::{AttrKind, Int, Ir, Op, Value};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) const PATTERNS: Patterns = &[
    (
        "addi subi",
        "Combine two constants",
        "`(x + a) + b` is `x + (a + b)`, likewise with subtractions, and the constant part is computed now.",
        combine_summands,
    ),
    ("muli", "Combine two factors", "`(x * a) * b` is `x * (a * b)`.", combine_factors),
    ("addi", "Subtract instead", "Adding `y * -1` is subtracting `y`.", subtract_instead),
    ("subi", "Negate instead", "`(a - b) - a` is `0 - b`.", negate_instead),
    ("mulf divf", "Cancel two negations", "The signs of both operands cancel.", cancel_negations),
    ("addui_extended", "Drop the unused carry", "Without its carry, this is a plain sum.", |rewriter, op| {
        keep_low_half(rewriter, op, "arith.addi")
    }),
    ("mulsi_extended mului_extended", "Drop the unused half", "The low half is a plain product.", |rewriter, op| {
        keep_low_half(rewriter, op, "arith.muli")
    }),
    ("mulsi_extended", "Extend the sign instead", "The high half of a product with one is all sign bits.", extend_sign),
];

/// How an op combines an unknown `x` with a constant `c`.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    XPlusC,
    XMinusC,
    CMinusX,
}

struct Offset {
    form: Form,
    unknown: Value,
    constant: Int,
}

impl Offset {
    fn of(ir: &Ir, op: Op) -> Option<Offset> {
        let forms: &[Form] = match ir.op_name(op) {
            "arith.addi" => &[Form::XPlusC],
            "arith.subi" => &[Form::XMinusC, Form::CMinusX],
            _ => return None,
        };
        let read = |(&form, [unknown, constant]): (&Form, [Value; 2])| {
            Some(Offset { form, unknown, constant: scalar(ir, constant)? })
        };
        forms.iter().zip(either_way(ir, op)).find_map(read)
    }

    /// The op's result when `x` is the given number, without wrapping.
    fn at(&self, x: Exact, read: &dyn Fn(&Int) -> Exact) -> Exact {
        match self.form {
            Form::XPlusC => x + read(&self.constant),
            Form::XMinusC => x - read(&self.constant),
            Form::CMinusX => read(&self.constant) - x,
        }
    }
}

fn scalar(ir: &Ir, value: Value) -> Option<Int> {
    if let AttrKind::Int(_, number) = ir.attr_kind(ir.constant(value)?) { Some(number.clone()) } else { None }
}

fn combine_summands(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let outer = Offset::of(rewriter, op).ok_or("it does not add or subtract a scalar constant")?;
    let source = rewriter.defining_op(outer.unknown).and_then(|source| Some((source, Offset::of(rewriter, source)?)));
    let (source, inner) = source.ok_or("its other operand is not a sum or difference with a constant")?;
    let form = match (outer.form, inner.form) {
        (Form::XMinusC, Form::XMinusC) => Form::XMinusC,
        (a, b) if (a == Form::CMinusX) != (b == Form::CMinusX) => Form::CMinusX,
        _ => Form::XPlusC,
    };
    let combined = |read: &dyn Fn(&Int) -> Exact| {
        let at_zero = outer.at(inner.at(Exact::ZERO, read), read);
        if form == Form::XMinusC { Exact::ZERO - at_zero } else { at_zero }
    };
    let width = width(rewriter, inner.unknown);
    let (signed, unsigned) = (combined(&Exact::signed), combined(&|bits| Exact::unsigned(bits, width)));
    // A promise carries over unless the combined constant has wrapped in a way that the result could make up for.
    let has_wrapped = !Sign::Unsigned.holds(&unsigned, width) && unsigned.is_negative() != (form == Form::CMinusX);
    let mut flags = shared_flags(rewriter, op, source, &signed) & if has_wrapped { !NO_UNSIGNED_WRAP } else { !0 };
    if (outer.form, inner.form) == (Form::XMinusC, Form::XPlusC) {
        // MLIR keeps none here.
        flags = 0;
    }
    let number = insert_scalar(rewriter, op, &signed);
    match form {
        Form::XPlusC => replace_with_flags(rewriter, op, "arith.addi", [inner.unknown, number], flags),
        Form::XMinusC => replace_with_flags(rewriter, op, "arith.subi", [inner.unknown, number], flags),
        Form::CMinusX => replace_with_flags(rewriter, op, "arith.subi", [number, inner.unknown], flags),
    }
}

fn combine_factors(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let factor = |op| scalar(rewriter, rewriter.operand(op, 1)).map(|factor| Exact::signed(&factor));
    let outer = factor(op).ok_or("its right operand is not a scalar constant")?;
    let source =
        rewriter.defined_by(rewriter.operand(op, 0), "arith.muli").ok_or("its left operand is not a product")?;
    let product = outer * factor(source).ok_or("its left operand is not a product with a constant")?;
    let flags = shared_flags(rewriter, op, source, &product);
    let operands = [rewriter.operand(source, 0), insert_scalar(rewriter, op, &product)];
    replace_with_flags(rewriter, op, "arith.muli", operands, flags)
}

/// The promises that both ops make, less the signed one if their combined constant does not fit.
fn shared_flags(ir: &Ir, op: Op, source: Op, combined: &Exact) -> u32 {
    let fits = Sign::Signed.holds(combined, width(ir, ir.result(op)));
    overflow_flags_of(ir, op) & overflow_flags_of(ir, source) & if fits { !0 } else { !NO_SIGNED_WRAP }
}

fn insert_scalar(rewriter: &mut Rewriter, like: Op, number: &Exact) -> Value {
    let bits = number.wrap(width(rewriter, rewriter.result(like)));
    rewriter.literal(rewriter.int_attr(rewriter.result_type(like), bits))
}

fn replace_with_flags(
    rewriter: &mut Rewriter,
    op: Op,
    name: &'static str,
    [left, right]: [Value; 2],
    flags: u32,
) -> Attempt {
    let spec = binary(rewriter, name, left, right).prop("overflowFlags", rewriter.enum_attr(&OVERFLOW, flags));
    rewriter.replace_with(op, spec);
    Ok(())
}

fn subtract_instead(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let operands = either_way(rewriter, op).find_map(|[kept, negative]| {
        let [subtracted, factor] = sides_of(rewriter, negative, "arith.muli")?;
        Special::AllOnes.is(rewriter, factor).then_some([kept, subtracted])
    });
    replace_with_flags(rewriter, op, "arith.subi", operands.ok_or("neither operand is a product with -1")?, 0)
}

fn negate_instead(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let [difference, subtracted] = sides(rewriter, op);
    let source = rewriter.defined_by(difference, "arith.subi").ok_or("its left operand is not a difference")?;
    require!(rewriter.operand(source, 0) == subtracted, "{} does not start from {}", difference, subtracted);
    let zero = filled(rewriter, rewriter.result_type(op), 0).ok_or("its shape is not static")?;
    let operands = [rewriter.literal(zero), rewriter.operand(source, 1)];
    replace_with_flags(rewriter, op, "arith.subi", operands, shared_flags(rewriter, op, source, &Exact::ZERO))
}

fn cancel_negations(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let [left, right] = sides(rewriter, op).map(|side| input_of(rewriter, side, "arith.negf"));
    let (left, right) = left.zip(right).ok_or("its operands are not both negations")?;
    let def = rewriter.shared_def(op);
    let spec = binary(rewriter, &def.name, left, right).prop("fastmath", rewriter.prop(op, "fastmath"));
    rewriter.replace_with(op, spec);
    Ok(())
}

fn keep_low_half(rewriter: &mut Rewriter, op: Op, plain: &'static str) -> Attempt {
    let ([left, right], high) = (sides(rewriter, op), rewriter.results(op)[1]);
    require!(!rewriter.is_used(high), "{} is used", high);
    let low = rewriter.insert_value(binary(rewriter, plain, left, right));
    rewriter.replace_op(op, &[low, high]);
    Ok(())
}

fn extend_sign(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let ([value, factor], ty) = (sides(rewriter, op), rewriter.result_type(op));
    require!(
        Special::One.is(rewriter, factor) && width(rewriter, factor) > 1,
        "its right operand is not the constant 1"
    );
    require!(rewriter.is_int(rewriter.element_or_self(ty)), "no op extends a bit to {}", ty);
    let zero = filled(rewriter, ty, 0).ok_or("its shape is not static")?;
    let zero = rewriter.literal(zero);
    let is_negative = rewriter.insert_value(cmpi(rewriter, IntPredicate::Slt, value, zero));
    let high = rewriter.insert_value(cast("arith.extsi", is_negative, ty));
    rewriter.replace_op(op, &[value, high]);
    Ok(())
}
