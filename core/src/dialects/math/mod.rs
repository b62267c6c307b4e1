//! The `math` dialect: the functions of a math library, on each element.

mod folds;

use super::arith::family::{
    FLOAT_LIKE, INT_LIKE, Member, elementwise, float_binary, float_unary, int_binary, int_unary, name_of_group, uniform,
};
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Round, truth};
use crate::ir::{Dialect, Ir, Op, Result, ensure};
use crate::rewrite::ConstantMaker;

const FLOAT_UNARY: [Member; 30] = [
    ("math.absf", "The absolute value of a float.", |x| x.with_sign(false)),
    ("math.acos", "The arc cosine.", |x| x.function(libm::acos)),
    ("math.acosh", "The inverse hyperbolic cosine.", |x| x.function(libm::acosh)),
    ("math.asin", "The arc sine.", |x| x.function(libm::asin)),
    ("math.asinh", "The inverse hyperbolic sine.", |x| x.function(libm::asinh)),
    ("math.atan", "The arc tangent.", |x| x.function(libm::atan)),
    ("math.atanh", "The inverse hyperbolic tangent.", |x| x.function(libm::atanh)),
    ("math.cbrt", "The cube root.", |x| x.function(libm::cbrt)),
    ("math.ceil", "Rounds up to a whole number.", |x| x.integral(libm::ceil, Round::TowardPositive)),
    ("math.cos", "The cosine.", |x| x.function(libm::cos)),
    ("math.cosh", "The hyperbolic cosine.", |x| x.function(libm::cosh)),
    ("math.erf", "The error function.", |x| x.function(libm::erf)),
    ("math.erfc", "One minus the error function.", |x| x.function(libm::erfc)),
    ("math.exp", "e to a power.", |x| x.function(libm::exp)),
    ("math.exp2", "Two to a power.", |x| x.function(libm::exp2)),
    ("math.expm1", "e to a power, minus one.", |x| x.function(libm::expm1)),
    ("math.floor", "Rounds down to a whole number.", |x| x.integral(libm::floor, Round::TowardNegative)),
    ("math.log", "The natural logarithm.", |x| x.function(libm::log)),
    ("math.log10", "The logarithm to base ten.", |x| x.function(libm::log10)),
    ("math.log1p", "The natural logarithm of one plus the operand.", |x| x.function(libm::log1p)),
    ("math.log2", "The logarithm to base two.", |x| x.function(libm::log2)),
    ("math.round", "The nearest whole number, ties away from zero.", |x| {
        x.integral(libm::round, Round::NearestTiesToAway)
    }),
    ("math.roundeven", "The nearest whole number, ties to even.", |x| x.integral(libm::rint, Round::NearestTiesToEven)),
    ("math.rsqrt", "One over the square root.", |x| {
        // Compiled code rounds the root before it divides, and computes narrow floats as `f32`.
        let narrow: fn(f64) -> f64 = |value| (1.0 / libm::sqrtf(value as f32)).into();
        x.function(if x.width() <= 32 { narrow } else { |value| 1.0 / libm::sqrt(value) })
    }),
    ("math.sin", "The sine.", |x| x.function(libm::sin)),
    ("math.sinh", "The hyperbolic sine.", |x| x.function(libm::sinh)),
    ("math.sqrt", "The square root.", |x| x.function(libm::sqrt)),
    ("math.tan", "The tangent.", |x| x.function(libm::tan)),
    ("math.tanh", "The hyperbolic tangent.", |x| x.function(libm::tanh)),
    ("math.trunc", "Rounds toward zero to a whole number.", |x| x.integral(libm::trunc, Round::TowardZero)),
];

const FLOAT_BINARY: [Member; 3] = [
    ("math.atan2", "The angle of a point, given y and x.", |x| x.approximately(libm::atan2(x.real(0), x.real(1)))),
    ("math.copysign", "One float with the sign of another.", |x| x.with_sign(x.is_negative(1))),
    ("math.powf", "A float to the power of a float.", |x| x.approximately(libm::pow(x.real(0), x.real(1)))),
];

const INT_UNARY: [Member; 4] = [
    ("math.absi", "The absolute value of an integer.", |x| x.wrap(x.int(0, Signed).abs())),
    ("math.ctlz", "Counts the leading zero bits.", |x| x.wrap(x.width() - x.int(0, Unsigned).bit_length())),
    ("math.cttz", "Counts the trailing zero bits.", |x| {
        x.wrap(x.int(0, Unsigned).trailing_zeros().unwrap_or(x.width()))
    }),
    ("math.ctpop", "Counts the set bits.", |x| x.wrap(x.int(0, Unsigned).count_ones())),
];

const CLASSIFICATIONS: [Member; 4] = [
    ("math.isfinite", "Whether a float is neither infinite nor a NaN.", |x| truth(x.is_finite())),
    ("math.isinf", "Whether a float is infinite.", |x| truth(x.is_infinite())),
    ("math.isnan", "Whether a float is a NaN.", |x| truth(x.real(0).is_nan())),
    ("math.isnormal", "Whether a float is finite, and neither zero nor subnormal.", |x| truth(x.is_normal())),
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
    int_binary(d, ("math.ipowi", "An integer to the power of an integer.", |x| x.int_power()))
        // A negative power divides.
        .hoistable_if(|ir, op| super::arith::splat_int_of(ir, ir.operand(op, 1)).is_some_and(|power| power >= 0));
    define_irregular(d);
    folds::define(d);
    d.inlinable();
}

fn define_irregular(d: &mut Dialect) {
    let fma: Member = ("math.fma", "Multiplies and adds, rounding once.", |x| x.fused_multiply_add());
    uniform(d, fma, &["a", "b", "c", "result"], FLOAT_LIKE)
        .fast_math()
        .format("$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    let clamp: Member = ("math.clampf", "Moves a float into a range.", |x| x.clamp());
    uniform(d, clamp, &["value", "min", "max", "result"], FLOAT_LIKE)
        .fast_math()
        .format("$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)");
    elementwise(d, ("math.sincos", "The sine and the cosine.", |x| x.function(libm::sin)))
        .computes(|x| x.function(libm::cos))
        .operand("operand", FLOAT_LIKE)
        .result("sin", FLOAT_LIKE)
        .result("cos", FLOAT_LIKE)
        .same_type(&["operand", "sin", "cos"])
        .fast_math()
        .name_values(name_of_group)
        .format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)");
    elementwise(d, ("math.fpowi", "A float to the power of an integer.", |x| x.power_of_int()))
        .operand("lhs", FLOAT_LIKE)
        .operand("rhs", INT_LIKE)
        .result("result", FLOAT_LIKE)
        .same_type(&["lhs", "result"])
        .fast_math()
        .format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)")
        .verify(has_exponent_for_each_element);
}

fn has_exponent_for_each_element(ir: &Ir, op: Op) -> Result {
    let [base, exponent] = ["lhs", "rhs"].map(|name| ir.get_type(op, name));
    let is_scalar = |ty| ir.element_type(ty).is_none();
    ensure!(is_scalar(base) == is_scalar(exponent), "needs an exponent in the shape of {}, but has {}", base, exponent);
    Ok(())
}
