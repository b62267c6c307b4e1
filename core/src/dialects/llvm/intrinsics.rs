//! The intrinsics that the lowerings of arith, math and memref emit, and their near relatives.

use std::cmp::Ordering::{Greater, Less};

use super::arithmetic::{elementwise, uniform};
use super::flags::{ALIAS_PROPS, read_mode};
use super::types::{BOOL_LIKE, FLOAT_LIKE, INT_LIKE, POINTER, struct_type};
use crate::dialects::arith::family::{Member, bool_like};
use crate::dialects::constraints::ANY;
use crate::exec::scalar::FloatOperator::{Abs, Atan2, CopySign, Extreme, Fma, Pow, PowInt};
use crate::exec::scalar::Function::*;
use crate::exec::scalar::Sign::{Signed, Unsigned};
use crate::exec::scalar::{Cause, Class, Format, Formula, Nans, Operands, Operator, Term};
use crate::ir::{AttrConstraint, Dialect, OpDef, Type, TypeConstraint};

/// How an intrinsic without special syntax is written.
pub const LIKE_A_CALL: &str = "`(` operands `)` attr-dict `:` functional-type(operands, results)";

const FLOAT_UNARY: [Member; 21] = [
    ("llvm.intr.fabs", "The absolute value of a float.", |x| x.float(Abs)),
    ("llvm.intr.acos", "The arc cosine.", |x| x.function(Acos)),
    ("llvm.intr.asin", "The arc sine.", |x| x.function(Asin)),
    ("llvm.intr.atan", "The arc tangent.", |x| x.function(Atan)),
    ("llvm.intr.ceil", "Rounds up to a whole number.", |x| x.function(Ceil)),
    ("llvm.intr.cos", "The cosine.", |x| x.function(Cos)),
    ("llvm.intr.cosh", "The hyperbolic cosine.", |x| x.function(Cosh)),
    ("llvm.intr.exp", "e to a power.", |x| x.function(Exp)),
    ("llvm.intr.exp2", "Two to a power.", |x| x.function(Exp2)),
    ("llvm.intr.floor", "Rounds down to a whole number.", |x| x.function(Floor)),
    ("llvm.intr.log", "The natural logarithm.", |x| x.function(Log)),
    ("llvm.intr.log10", "The logarithm to base ten.", |x| x.function(Log10)),
    ("llvm.intr.log2", "The logarithm to base two.", |x| x.function(Log2)),
    ("llvm.intr.round", "The nearest whole number, ties away from zero.", |x| x.function(Round)),
    ("llvm.intr.roundeven", "The nearest whole number, ties to even.", |x| x.function(RoundEven)),
    ("llvm.intr.sin", "The sine.", |x| x.function(Sin)),
    ("llvm.intr.sinh", "The hyperbolic sine.", |x| x.function(Sinh)),
    ("llvm.intr.sqrt", "The square root.", |x| x.function(Sqrt)),
    ("llvm.intr.tan", "The tangent.", |x| x.function(Tan)),
    ("llvm.intr.tanh", "The hyperbolic tangent.", |x| x.function(Tanh)),
    ("llvm.intr.trunc", "Rounds toward zero to a whole number.", |x| x.function(Trunc)),
];

const FLOAT_BINARY: [Member; 7] = [
    ("llvm.intr.atan2", "The angle of a point, given y and x.", |x| x.float(Atan2)),
    ("llvm.intr.copysign", "One float with the sign of another.", |x| x.float(CopySign)),
    ("llvm.intr.pow", "A float to the power of a float.", |x| x.float(Pow)),
    ("llvm.intr.maximum", "The greater of two floats; NaN if either is.", |x| x.float(Extreme(Greater, Nans::Win))),
    ("llvm.intr.minimum", "The lesser of two floats; NaN if either is.", |x| x.float(Extreme(Less, Nans::Win))),
    ("llvm.intr.maxnum", "The greater of two floats, passing over a NaN.", |x| x.float(Extreme(Greater, Nans::Lose))),
    ("llvm.intr.minnum", "The lesser of two floats, passing over a NaN.", |x| x.float(Extreme(Less, Nans::Lose))),
];

const FLOAT_TERNARY: [Member; 2] = [
    ("llvm.intr.fma", "Multiplies and adds, rounding once.", |x| x.float(Fma)),
    ("llvm.intr.fmuladd", "Multiplies and adds. The machine may round once or twice; here it is once.", |x| {
        x.float(Fma)
    }),
];

const INT_BINARY: [Member; 4] = [
    ("llvm.intr.smax", "The greater of two signed integers.", |x| x.get(0).max(Signed, x.get(1))),
    ("llvm.intr.umax", "The greater of two unsigned integers.", |x| x.get(0).max(Unsigned, x.get(1))),
    ("llvm.intr.smin", "The lesser of two signed integers.", |x| x.get(0).min(Signed, x.get(1))),
    ("llvm.intr.umin", "The lesser of two unsigned integers.", |x| x.get(0).min(Unsigned, x.get(1))),
];

/// Each with the flag that makes its result poison for one operand.
const INT_UNARY: [(Member, &str); 3] = [
    (
        ("llvm.intr.abs", "The absolute value of an integer.", |x| unless(x, x.get(0).least(), x.get(0).abs())),
        "is_int_min_poison",
    ),
    (
        ("llvm.intr.ctlz", "Counts the leading zero bits.", |x| {
            unless(x, x.get(0).like(0), x.apply(Operator::LeadingZeros))
        }),
        "is_zero_poison",
    ),
    (
        ("llvm.intr.cttz", "Counts the trailing zero bits.", |x| {
            unless(x, x.get(0).like(0), x.apply(Operator::TrailingZeros))
        }),
        "is_zero_poison",
    ),
];

/// Intrinsics that give a struct of two members: the first formula and the second.
pub(super) const PAIRS: [(Member, Formula); 2] = [
    (
        ("llvm.intr.uadd.with.overflow", "Adds unsigned integers, and gives the carry too.", |x| x.get(0) + x.get(1)),
        |x| x.apply(Operator::AddOverflows(Unsigned)),
    ),
    (("llvm.intr.sincos", "The sine and the cosine.", |x| x.function(Sin)), |x| x.function(Cos)),
];

pub(super) fn define(d: &mut Dialect) {
    let of_floats: [(&[Member], &[&str]); 3] =
        [(&FLOAT_UNARY, &["in"]), (&FLOAT_BINARY, &["a", "b"]), (&FLOAT_TERNARY, &["a", "b", "c"])];
    for (members, operands) in of_floats {
        for &member in members {
            uniform(d, member, operands, FLOAT_LIKE).llvm_fast_math().format(LIKE_A_CALL);
        }
    }
    for member in INT_BINARY {
        uniform(d, member, &["a", "b"], INT_LIKE).format(LIKE_A_CALL);
    }
    for (member, flag) in INT_UNARY {
        uniform(d, member, &["in"], INT_LIKE).prop(flag, AttrConstraint::Bool);
    }
    uniform(d, ("llvm.intr.ctpop", "Counts the set bits.", |x| x.apply(Operator::CountOnes)), &["in"], INT_LIKE)
        .format(LIKE_A_CALL);
    elementwise(d, ("llvm.intr.powi", "A float to the power of an integer.", |x| x.float(PowInt)))
        .operand("val", FLOAT_LIKE)
        .operand("power", TypeConstraint::AnySignlessInteger)
        .result("res", FLOAT_LIKE)
        .same_type(&["val", "res"])
        .llvm_fast_math()
        .format(LIKE_A_CALL);
    elementwise(
        d,
        ("llvm.intr.is.fpclass", "Whether a float is in one of the classes that a mask names.", is_in_classes),
    )
    .operand("in", FLOAT_LIKE)
    .prop("bit", AttrConstraint::Int(Type::I32))
    .result("res", BOOL_LIKE)
    .derive_type("res", "`i1` in the shape", "in", |ir, ty| Some(bool_like(ir, ty)));
    let [sum, sincos] = PAIRS.map(|((name, summary, _), _)| (name, summary));
    pair(d.op(sum.0, sum.1).operand("a", INT_LIKE).operand("b", INT_LIKE).same_type(&["a", "b"])).derive_type(
        "res",
        "a struct of `i1` and the type",
        "a",
        |ir, ty| Some(struct_type(ir, &[ty, bool_like(ir, ty)])),
    );
    pair(d.op(sincos.0, sincos.1).operand("val", FLOAT_LIKE))
        .derive_type("res", "a struct of twice the type", "val", |ir, ty| Some(struct_type(ir, &[ty, ty])))
        .llvm_fast_math()
        .format(LIKE_A_CALL);
    define_of_memory(d);
}

fn pair(def: &mut OpDef) -> &mut OpDef {
    def.result("res", ANY).mode(read_mode).pure()
}

fn define_of_memory(d: &mut Dialect) {
    let transfers = [
        ("llvm.intr.memcpy", "Copies bytes between two places that are the same, or do not overlap.", POINTER),
        ("llvm.intr.memmove", "Copies bytes between two places that may overlap.", POINTER),
        ("llvm.intr.memset", "Sets bytes to one value.", TypeConstraint::Exactly(Type::I8)),
    ];
    for (name, summary, source) in transfers {
        d.op(name, summary)
            .operand("dst", POINTER)
            .operand("src", source)
            .operand("len", TypeConstraint::AnySignlessInteger)
            .prop("isVolatile", AttrConstraint::Bool)
            .kept_props(ALIAS_PROPS)
            .kept_props("arg_attrs res_attrs");
    }
    let prefetch = d.op("llvm.intr.prefetch", "Hints that memory will soon be needed.").operand("addr", POINTER);
    for name in ["rw", "hint", "cache"] {
        prefetch.prop(name, AttrConstraint::Int(Type::I32));
    }
    d.op("llvm.intr.stacksave", "Remembers the height of the stack.")
        .result("res", POINTER)
        .format("attr-dict `:` type($res)");
    d.op("llvm.intr.stackrestore", "Frees what was put on the stack since a `llvm.intr.stacksave`.")
        .operand("ptr", POINTER)
        .format("$ptr attr-dict `:` type($ptr)");
    d.op("llvm.intr.trap", "Stops the program.").format("attr-dict");
}

/// `result`, or poison if the op's flag is set and its operand is `excluded`.
fn unless<'b>(x: &Operands<'b>, excluded: Term<'b>, result: Term<'b>) -> Term<'b> {
    if x.predicate() != 0 {
        x.poison_if(x.get(0).equals(excluded), Cause::OutOfRange);
    }
    result
}

/// The mask has a bit for signalling NaNs, one for quiet ones, and then one for each class from -inf up to +inf.
fn is_in_classes<'b>(x: &Operands<'b>) -> Term<'b> {
    let value = x.get(0);
    let bits = value.read_as(Format::bits(value.width()));
    let (is_negative, is_zero) = (bits.is_negative(), (bits & !bits.least()).is(0));
    let (is_nan, is_normal) = (value.is_in(Class::Nan), value.is_in(Class::Normal));
    let is_subnormal = !(is_zero | is_normal | value.is_in(Class::NotFinite));
    let fraction_bits = value.format.float.map_or(2, |kind| kind.precision()) - 1;
    let is_quiet = !(bits & bits.power_of_two(fraction_bits.saturating_sub(1))).is(0);
    let magnitudes = [value.is_in(Class::Infinite), is_normal, is_subnormal, is_zero];
    let classes = [is_nan & !is_quiet, is_nan & is_quiet]
        .into_iter()
        .chain(magnitudes.map(|class| class & is_negative))
        .chain(magnitudes.into_iter().rev().map(|class| class & !is_negative));
    let named = classes.enumerate().filter(|(bit, _)| x.predicate() >> bit & 1 == 1);
    named.fold(is_nan.like(0), |any, (_, class)| any | class)
}
