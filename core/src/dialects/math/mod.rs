//! The `math` dialect: the functions of a math library, on each element.

mod folds;

use std::cmp::Ordering;

use super::arith::family::{
    FLOAT_LIKE, INT_LIKE, Member, elementwise, float_binary, float_unary, int_binary, int_unary, name_of_group, uniform,
};
use crate::exec::scalar::FloatOperator::{Abs, Atan2, Compare, CopySign, Fma, Pow, PowInt};
use crate::exec::scalar::Function::*;
use crate::exec::scalar::{Cause, Class, Fault, Operands, Operator, Orders, Term};
use crate::ir::{Dialect, Ir, Op, Result, ensure};
use crate::rewrite::ConstantMaker;

const FLOAT_UNARY: [Member; 30] = [
    ("math.absf", "The absolute value of a float.", |x| x.float(Abs)),
    ("math.acos", "The arc cosine.", |x| x.function(Acos)),
    ("math.acosh", "The inverse hyperbolic cosine.", |x| x.function(Acosh)),
    ("math.asin", "The arc sine.", |x| x.function(Asin)),
    ("math.asinh", "The inverse hyperbolic sine.", |x| x.function(Asinh)),
    ("math.atan", "The arc tangent.", |x| x.function(Atan)),
    ("math.atanh", "The inverse hyperbolic tangent.", |x| x.function(Atanh)),
    ("math.cbrt", "The cube root.", |x| x.function(Cbrt)),
    ("math.ceil", "Rounds up to a whole number.", |x| x.function(Ceil)),
    ("math.cos", "The cosine.", |x| x.function(Cos)),
    ("math.cosh", "The hyperbolic cosine.", |x| x.function(Cosh)),
    ("math.erf", "The error function.", |x| x.function(Erf)),
    ("math.erfc", "One minus the error function.", |x| x.function(Erfc)),
    ("math.exp", "e to a power.", |x| x.function(Exp)),
    ("math.exp2", "Two to a power.", |x| x.function(Exp2)),
    ("math.expm1", "e to a power, minus one.", |x| x.function(Expm1)),
    ("math.floor", "Rounds down to a whole number.", |x| x.function(Floor)),
    ("math.log", "The natural logarithm.", |x| x.function(Log)),
    ("math.log10", "The logarithm to base ten.", |x| x.function(Log10)),
    ("math.log1p", "The natural logarithm of one plus the operand.", |x| x.function(Log1p)),
    ("math.log2", "The logarithm to base two.", |x| x.function(Log2)),
    ("math.round", "The nearest whole number, ties away from zero.", |x| x.function(Round)),
    ("math.roundeven", "The nearest whole number, ties to even.", |x| x.function(RoundEven)),
    ("math.rsqrt", "One over the square root.", |x| {
        // Compiled code rounds the root before it divides, and computes narrow floats as `f32`.
        x.function(if x.output().width <= 32 { RsqrtAsF32 } else { Rsqrt })
    }),
    ("math.sin", "The sine.", |x| x.function(Sin)),
    ("math.sinh", "The hyperbolic sine.", |x| x.function(Sinh)),
    ("math.sqrt", "The square root.", |x| x.function(Sqrt)),
    ("math.tan", "The tangent.", |x| x.function(Tan)),
    ("math.tanh", "The hyperbolic tangent.", |x| x.function(Tanh)),
    ("math.trunc", "Rounds toward zero to a whole number.", |x| x.function(Trunc)),
];

const FLOAT_BINARY: [Member; 3] = [
    ("math.atan2", "The angle of a point, given y and x.", |x| x.float(Atan2)),
    ("math.copysign", "One float with the sign of another.", |x| x.float(CopySign)),
    ("math.powf", "A float to the power of a float.", |x| x.float(Pow)),
];

const INT_UNARY: [Member; 4] = [
    ("math.absi", "The absolute value of an integer.", |x| x.get(0).abs()),
    ("math.ctlz", "Counts the leading zero bits.", |x| x.apply(Operator::LeadingZeros)),
    ("math.cttz", "Counts the trailing zero bits.", |x| x.apply(Operator::TrailingZeros)),
    ("math.ctpop", "Counts the set bits.", |x| x.apply(Operator::CountOnes)),
];

const CLASSIFICATIONS: [Member; 4] = [
    ("math.isfinite", "Whether a float is neither infinite nor a NaN.", |x| !x.get(0).is_in(Class::NotFinite)),
    ("math.isinf", "Whether a float is infinite.", |x| x.get(0).is_in(Class::Infinite)),
    ("math.isnan", "Whether a float is a NaN.", |x| x.get(0).is_in(Class::Nan)),
    ("math.isnormal", "Whether a float is finite, and neither zero nor subnormal.", |x| x.get(0).is_in(Class::Normal)),
];

pub(super) fn define(d: &mut Dialect) {
    d.add(ConstantMaker(super::arith::materialize));
    for member in FLOAT_UNARY {
        float_unary(d, member);
    }
    for member in FLOAT_BINARY {
        float_binary(d, member);
    }
    for member in INT_UNARY {
        int_unary(d, member);
    }
    for member in CLASSIFICATIONS {
        elementwise(d, member)
            .operand("operand", FLOAT_LIKE)
            .tests_each_of("operand")
            .fast_math()
            .format("$operand attr-dict `:` type($operand)");
    }
    int_binary(d, ("math.ipowi", "An integer to the power of an integer.", int_power))
        // A negative power divides.
        .hoistable_if(|ir, op| super::arith::splat_int_of(ir, ir.operand(op, 1)).is_some_and(|power| power >= 0));
    define_irregular(d);
    folds::define(d);
    d.inlinable();
}

fn define_irregular(d: &mut Dialect) {
    let fma: Member = ("math.fma", "Multiplies and adds, rounding once.", |x| x.float(Fma));
    uniform(d, fma, &["a", "b", "c", "result"], FLOAT_LIKE)
        .fast_math()
        .format("$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    let clamp: Member = ("math.clampf", "Moves a float into a range.", clamped);
    uniform(d, clamp, &["value", "min", "max", "result"], FLOAT_LIKE)
        .fast_math()
        .format("$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    elementwise(d, ("math.sincos", "The sine and the cosine.", |x| x.function(Sin)))
        .computes(|x| x.function(Cos))
        .operand("operand", FLOAT_LIKE)
        .result("sin", FLOAT_LIKE)
        .result("cos", FLOAT_LIKE)
        .same_type(&["operand", "sin", "cos"])
        .fast_math()
        .name_values(name_of_group)
        .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)");
    elementwise(d, ("math.fpowi", "A float to the power of an integer.", |x| x.float(PowInt)))
        .operand("lhs", FLOAT_LIKE)
        .operand("rhs", INT_LIKE)
        .result("result", FLOAT_LIKE)
        .same_type(&["lhs", "result"])
        .fast_math()
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)")
        .verify(has_exponent_for_each_element);
}

/// A negative exponent divides 1 by the power, rounding toward zero.
fn int_power<'b>(x: &Operands<'b>) -> Term<'b> {
    let (base, exponent) = x.pair();
    let is_fraction = exponent.is_negative() & !(base.is(1) | base.is(-1));
    x.fail_if(is_fraction & base.is(0), Fault::DivisionByZero);
    is_fraction.select(base.like(0), base.with(Operator::Power, exponent))
}

fn clamped<'b>(x: &Operands<'b>) -> Term<'b> {
    let [value, min, max] = [0, 1, 2].map(|position| x.get(position));
    let is_above = Operator::Float(Compare(Orders::those(|order| order == Some(Ordering::Greater))));
    x.poison_if(min.test(is_above, max), Cause::OutOfRange);
    min.test(is_above, value).select(min, value.test(is_above, max).select(max, value))
}

fn has_exponent_for_each_element(ir: &Ir, op: Op) -> Result {
    let [base, exponent] = ["lhs", "rhs"].map(|name| ir.get_type(op, name));
    let is_scalar = |ty| ir.element_type(ty).is_none();
    ensure!(is_scalar(base) == is_scalar(exponent), "needs an exponent in the shape of {}, but has {}", base, exponent);
    Ok(())
}
