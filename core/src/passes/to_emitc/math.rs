//! `convert-math-to-emitc`, and the rest of `<math.h>` for a complete conversion.

use super::{Lowering, Row};
use crate::dialects::emitc::call_opaque;
use crate::dialects::linalg::is_in_product;
use crate::ir::{Diagnostic, FloatKind, Ir, Op, Result, Severity, Type, error, msg};
use crate::passes::{OptionKind, Options, Pass, PassOption};
use crate::rewrite::{
    Attempt, Conversion, ConversionTarget, Declined, Legality, Order, Pattern, PatternSet, Rewriter, decline,
};

pub static PASS: Pass = Pass {
    name: "convert-math-to-emitc",
    summary: "Turns some of math's ops into calls of the C library.",
    anchor: None,
    options: &[PassOption {
        name: "language-target",
        summary: "Whether to call `expf` or `std::exp`.",
        kind: OptionKind::Choice(&["c99", "cpp11"]),
    }],
    run,
};

/// An op, and the function that computes it on `double`s.
type Function = (&'static str, &'static str);

#[rustfmt::skip]
const CONVERTED_BY_MLIR: &[Function] = &[
    ("math.absf", "fabs"), ("math.acos", "acos"), ("math.asin", "asin"), ("math.atan2", "atan2"),
    ("math.ceil", "ceil"), ("math.cos", "cos"), ("math.exp", "exp"), ("math.floor", "floor"),
    ("math.powf", "pow"), ("math.round", "round"), ("math.sin", "sin"),
];

#[rustfmt::skip]
const OTHERS: &[Function] = &[
    ("arith.remf", "fmod"), ("math.acosh", "acosh"), ("math.asinh", "asinh"), ("math.atan", "atan"),
    ("math.atanh", "atanh"), ("math.cbrt", "cbrt"), ("math.copysign", "copysign"), ("math.cosh", "cosh"),
    ("math.erf", "erf"), ("math.erfc", "erfc"), ("math.exp2", "exp2"), ("math.expm1", "expm1"), ("math.fma", "fma"),
    ("math.log", "log"), ("math.log10", "log10"), ("math.log1p", "log1p"), ("math.log2", "log2"),
    ("math.roundeven", "nearbyint"), ("math.rsqrt", "sqrt"), ("math.sinh", "sinh"), ("math.sqrt", "sqrt"),
    ("math.tan", "tan"), ("math.tanh", "tanh"), ("math.trunc", "trunc"),
];

pub(super) const CALL: Row = Row {
    ops: &[],
    title: "Call the C library",
    explanation: "`<math.h>` has this function, with an `f` at the end of its name for `float`.",
    convert: call_library,
};

fn function_for(op_name: &str) -> Option<&'static str> {
    CONVERTED_BY_MLIR.iter().chain(OTHERS).find(|function| function.0 == op_name).map(|function| function.1)
}

/// The ops that [`CALL`] is for in a complete conversion.
pub(super) fn library_ops() -> Vec<&'static str> {
    CONVERTED_BY_MLIR.iter().chain(OTHERS).map(|function| function.0).collect()
}

fn c_name(function: &str, ty: Type) -> Attempt<String> {
    match ty {
        Type::F32 => Ok(format!("{function}f")),
        Type::F64 => Ok(function.to_owned()),
        _ => decline!("the C library has `{}` for `f32` and `f64`, not for {}", function, ty),
    }
}

fn call_library(this: &mut Lowering, op: Op) -> Attempt {
    this.go_beyond_mlir()?;
    let ty = this.result_type(op);
    let wide = match this.float_kind(ty) {
        // An `fma` rounds once. Going through a `double` gives the same for `f16`, but no type does for `bf16`.
        Some(FloatKind::F16) if this.is(op, "math.fma") => Type::F64,
        Some(FloatKind::BF16) if this.is(op, "math.fma") => decline!("C has no `fma` that rounds once to {}", ty),
        Some(FloatKind::F16 | FloatKind::BF16) => Type::F32,
        _ => ty,
    };
    let callee = c_name(function_for(this.op_name(op)).ok_or("the C library lacks it")?, wide)?;
    let arguments: Vec<_> = this.converted_operands(op).into_iter().map(|operand| this.cast(operand, wide)).collect();
    let mut result = this.call_for_value(&callee, &arguments, wide);
    if this.is(op, "math.rsqrt") {
        let one = this.constant_of(this.float_attr(wide, 1.0), wide);
        result = this.operator("emitc.div", &[one, result]);
    }
    let result = this.cast(result, ty);
    this.replace_converted(op, &[result]);
    Ok(())
}

fn run(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let is_cpp = options.text("language-target") == "cpp11";
    let call = Pattern::from_closure(CALL.title, CALL.explanation, move |rewriter, op| {
        let (function, ty) =
            (function_for(rewriter.op_name(op)).ok_or("the C library lacks it")?, rewriter.result_type(op));
        let callee = c_name(function, ty).map(|in_c| if is_cpp { format!("std::{function}") } else { in_c })?;
        rewriter.explain(|_| msg!("Here it is `{}`.", callee.as_str()));
        let call = call_opaque(rewriter, &callee, rewriter.operands(op), &[ty]);
        rewriter.replace_with(op, call);
        Ok(())
    });
    let roots: Vec<&str> = CONVERTED_BY_MLIR.iter().map(|function| function.0).collect();
    let unless_in_product =
        |legality| move |ir: &Ir, op| if is_in_product(ir, op) { Legality::Legal } else { legality };
    let target = ConversionTarget::default()
        .legal(&["emitc"])
        .dynamic(&["math"], unless_in_product(Legality::Illegal))
        .dynamic(&[ConversionTarget::OTHER_OPS], unless_in_product(Legality::Unknown));
    let conversion = Conversion::new(target, PatternSet::default().with(&roots, call));
    Conversion { order: Order::AsWritten, accepts_constant: |_, _| false, complain, ..conversion }.run(rewriter, scope)
}

/// As in MLIR, an op that the pass is for must be converted, and any other op of math may stay.
fn complain(ir: &Ir, op: Op, declined: Declined) -> Option<Diagnostic> {
    if CONVERTED_BY_MLIR.iter().any(|function| ir.is(op, function.0)) {
        return Some(error!("{} cannot be converted: {}", op, declined.reason()).at(ir.loc(op)));
    }
    let remark = Diagnostic::new(Severity::Remark, msg!("{} is not among the ops that this pass converts", op));
    let help = function_for(ir.op_name(op)).map(|_| msg!("the option `complete` of `convert-to-emitc` converts it"));
    Some(remark.at(ir.loc(op)).help(help))
}
