//! `convert-math-to-emitc`, and the rest of `<math.h>` for a complete conversion.

use super::{Conversion, Lowering};
use crate::dialects::emitc::call_opaque;
use crate::dialects::linalg::is_in_product;
use crate::ir::{Diagnostic, FloatKind, Ir, Op, Result, Severity, Type, dialect_of, error, msg};
use crate::passes::{OptionKind, Options, Pass, PassOption};
use crate::rewrite::{Attempt, Rewriter, decline};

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

const CALL: Conversion = Conversion {
    ops: &[],
    title: "Call the C library",
    explanation: "`<math.h>` has this function, with an `f` at the end of its name for `float`.",
    convert: call_library,
};

fn function_for(op_name: &str) -> Option<&'static str> {
    CONVERTED_BY_MLIR.iter().chain(OTHERS).find(|function| function.0 == op_name).map(|function| function.1)
}

pub(super) fn conversion(op_name: &str) -> Option<&'static Conversion> {
    function_for(op_name).map(|_| &CALL)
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
    this.replace(op, &[result]);
    Ok(())
}

fn run(rw: &mut Rewriter, scope: Op, options: &Options) -> Result {
    for op in rw.walk(scope) {
        if is_in_product(rw, op) {
            continue;
        }
        rw.focus(op);
        let Some(&(_, function)) = CONVERTED_BY_MLIR.iter().find(|function| rw.is(op, function.0)) else {
            remark_on_other(rw, op).into_iter().for_each(|remark| rw.report(remark));
            continue;
        };
        let ty = rw.result_type(op);
        let in_c =
            c_name(function, ty).map_err(|why| error!("{} cannot be converted: {}", op, why.reason()).at(rw.loc))?;
        let callee = if options.text("language-target") == "cpp11" { format!("std::{function}") } else { in_c };
        let call = call_opaque(rw, &callee, rw.operands(op), &[ty]);
        rw.replace_with(op, call);
        rw.valid_step(CALL.title, |_| msg!("The library's `{}` computes {}.", callee, op))?;
    }
    Ok(())
}

fn remark_on_other(ir: &Ir, op: Op) -> Option<Diagnostic> {
    let remark = || Diagnostic::new(Severity::Remark, msg!("{} is not among the ops that this pass converts", op));
    let help = function_for(ir.op_name(op)).map(|_| msg!("the option `complete` of `convert-to-emitc` converts it"));
    (dialect_of(ir.op_name(op)) == "math").then(|| remark().help(help))
}
