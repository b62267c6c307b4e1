//! `convert-math-to-llvm`.

use super::arith::{finish_with_pair, flat_type};
use super::build::{counterpart, first_column};
use super::{DialectPatterns, Lowering, OptionKind, Pass, PassOption, Row, lower, no_preparation};
use crate::dialects::arith::{APPROXIMATE_FUNCTIONS, fast_math_of};
use crate::dialects::llvm::struct_type;
use crate::ir::{Attr, Op, OpSpec, Type, Value, limits, msg};
use crate::rewrite::{Attempt, require};

pub static PASS: Pass = Pass {
    name: "convert-math-to-llvm",
    summary: "Turns math into LLVM's intrinsics, where there is one.",
    anchor: None,
    options: &[PassOption {
        name: "approximate-log1p",
        summary: "Compute `log1p(x)` as `log(1 + x)`, as MLIR does, which loses the digits of a small x.",
        kind: OptionKind::Flag(false),
    }],
    run: |rewriter, scope, options| lower(rewriter, scope, options, &[&PATTERNS]),
};

pub(super) const PATTERNS: DialectPatterns =
    DialectPatterns { dialect: "math", prepare: no_preparation, rows: &[ROWS] };

const INTRINSICS: [(&str, &str); 26] = [
    ("math.absf", "llvm.intr.fabs"),
    ("math.acos", "llvm.intr.acos"),
    ("math.asin", "llvm.intr.asin"),
    ("math.atan", "llvm.intr.atan"),
    ("math.atan2", "llvm.intr.atan2"),
    ("math.ceil", "llvm.intr.ceil"),
    ("math.copysign", "llvm.intr.copysign"),
    ("math.cos", "llvm.intr.cos"),
    ("math.cosh", "llvm.intr.cosh"),
    ("math.ctpop", "llvm.intr.ctpop"),
    ("math.exp", "llvm.intr.exp"),
    ("math.exp2", "llvm.intr.exp2"),
    ("math.floor", "llvm.intr.floor"),
    ("math.fma", "llvm.intr.fma"),
    ("math.log", "llvm.intr.log"),
    ("math.log10", "llvm.intr.log10"),
    ("math.log2", "llvm.intr.log2"),
    ("math.powf", "llvm.intr.pow"),
    ("math.round", "llvm.intr.round"),
    ("math.roundeven", "llvm.intr.roundeven"),
    ("math.sin", "llvm.intr.sin"),
    ("math.sinh", "llvm.intr.sinh"),
    ("math.sqrt", "llvm.intr.sqrt"),
    ("math.tan", "llvm.intr.tan"),
    ("math.tanh", "llvm.intr.tanh"),
    ("math.trunc", "llvm.intr.trunc"),
];

const COUNTS: [(&str, &str); 3] =
    [("math.absi", "llvm.intr.abs"), ("math.ctlz", "llvm.intr.ctlz"), ("math.cttz", "llvm.intr.cttz")];

const ROWS: &[Row] = &[
    Row {
        ops: &first_column(&INTRINSICS),
        title: "Lower to an intrinsic",
        explanation: "LLVM knows this function. It becomes an instruction where the machine has one, or a call of libm.",
        convert: |this, op| {
            this.check_floats(op)?;
            this.lower_one_to_one(op, counterpart(&INTRINSICS, this.op_name(op)))
        },
    },
    Row {
        ops: &["math.fpowi"],
        title: "Lower to an intrinsic",
        explanation: "LLVM knows this function. It takes one exponent for all elements.",
        convert: |this, op| {
            require!(this.rank(this.result_type(op)).is_none(), "`llvm.intr.powi` takes no vector of exponents");
            this.check_floats(op).and_then(|()| this.lower_one_to_one(op, "llvm.intr.powi"))
        },
    },
    Row {
        ops: &first_column(&COUNTS),
        title: "Lower to an intrinsic",
        explanation: "LLVM knows this function. Its flag says that it is defined for every integer, as it is in math.",
        convert: |this, op| {
            let flag = if this.is(op, "math.absi") { "is_int_min_poison" } else { "is_zero_poison" };
            let name = counterpart(&COUNTS, this.op_name(op));
            this.lower_by_rows(op, &mut |this, operands, ty| {
                this.insert_value(OpSpec::new(name).prop(flag, Attr::FALSE).operands(operands).result(ty))
            })
        },
    },
    Row {
        ops: &["math.isnan", "math.isfinite"],
        title: "Lower a test of a float",
        explanation: "The mask of `llvm.intr.is.fpclass` has a bit for each class of floats, such as the quiet NaNs.",
        convert: |this, op| {
            this.check_floats(op)?;
            let mask = this.int_attr(Type::I32, if this.is(op, "math.isnan") { 0b11 } else { 0b1_1111_1000 });
            this.lower_by_rows(op, &mut |this, operands, ty| {
                this.insert_value(OpSpec::new("llvm.intr.is.fpclass").prop("bit", mask).operands(operands).result(ty))
            })
        },
    },
    Row {
        ops: &["math.sincos"],
        title: "Lower a sine and a cosine",
        explanation: "An llvm op has one result, so the intrinsic gives a struct of both.",
        convert: |this, op| {
            let ty = this.check_floats(op).and_then(|()| flat_type(this, op))?;
            let operand = this.lowered(this.operand(op, 0));
            let pair = with_flags(this, op, "llvm.intr.sincos", &[operand], struct_type(this, &[ty, ty]));
            finish_with_pair(this, op, pair)
        },
    },
    Row {
        ops: &["math.rsqrt"],
        title: "Lower a reciprocal root",
        explanation: "LLVM has no intrinsic for it, so it is `1 / sqrt(x)`.",
        convert: |this, op| {
            with_one(this, op, |this, op, x, one, ty| {
                let root = with_flags(this, op, "llvm.intr.sqrt", &[x], ty);
                with_flags(this, op, "llvm.fdiv", &[one, root], ty)
            })
        },
    },
    Row {
        ops: &["math.log1p", "math.expm1"],
        title: "Lower a function for small numbers",
        explanation: "LLVM has no intrinsic for it.",
        convert: near_zero,
    },
];

fn with_flags(this: &mut Lowering, op: Op, name: &'static str, operands: &[Value], ty: Type) -> Value {
    this.insert_value(this.spec_like(op, name).operands(operands).result(ty))
}

/// Replaces `op` with what `build` makes of its operand, the number one and their type.
fn with_one(this: &mut Lowering, op: Op, build: fn(&mut Lowering, Op, Value, Value, Type) -> Value) -> Attempt {
    this.check_floats(op)?;
    this.lower_by_rows(op, &mut |this, operands, ty| {
        let one = this.constant_of(this.splat_attr(ty, this.float_attr(this.element_or_self(ty), 1.0)), ty);
        build(this, op, operands[0], one, ty)
    })
}

/// MLIR always writes `log(1 + x)` and `exp(x) - 1`, which give 0 for the small numbers that these functions are for.
fn near_zero(this: &mut Lowering, op: Op) -> Attempt {
    let is_logarithm = this.is(op, "math.log1p");
    if fast_math_of(this, op) & APPROXIMATE_FUNCTIONS == 0 && !(is_logarithm && this.flag("approximate-log1p")) {
        return call_library(this, op);
    }
    with_one(this, op, |this, op, x, one, ty| {
        this.explain(|_| msg!("It may be approximate here, so it is written with the logarithm or the power itself."));
        if this.is(op, "math.log1p") {
            let sum = with_flags(this, op, "llvm.fadd", &[one, x], ty);
            return with_flags(this, op, "llvm.intr.log", &[sum], ty);
        }
        let power = with_flags(this, op, "llvm.intr.exp", &[x], ty);
        with_flags(this, op, "llvm.fsub", &[power, one], ty)
    })
}

/// Calls the function of libm that has the op's name, for each element. Narrow floats go through `f32`.
fn call_library(this: &mut Lowering, op: Op) -> Attempt {
    this.check_floats(op)?;
    let ty = this.result_type(op);
    let element = this.element_or_self(ty);
    require!(this.bit_width(element) <= Some(64), "libm has no function for {}", element);
    require!(this.as_vector(ty).is_none_or(|it| !it.scalable.contains(&true)), "libm takes no scalable vector");
    let count = this.element_count(ty).unwrap_or(1);
    require!(count <= limits::UNROLLED, "it has {} elements, and the limit is {}", count, limits::UNROLLED);
    let (wide, suffix) = if element == Type::F64 { (Type::F64, "") } else { (Type::F32, "f") };
    let name = this.op_name(op).replace("math.", "") + suffix;
    let function = this.runtime_function(op, &name, &[wide], Some(wide))?;
    let call = |this: &mut Lowering, x: Value| {
        let x = if element == wide { x } else { this.build("llvm.fpext", &[x], wide) };
        let call = this.call_runtime(&function, &[x]);
        if element == wide { this.result(call) } else { this.build("llvm.fptrunc", &[this.result(call)], element) }
    };
    this.lower_by_rows(op, &mut |this, operands, ty| {
        this.explain(|_| {
            msg!("It calls `{}` of libm, since adding or subtracting 1 would lose a small number.", &name)
        });
        let Some(length) = this.element_count(ty) else { return call(this, operands[0]) };
        (0..length).fold(operands[0], |row, lane| {
            let lane = this.int_constant(Type::I64, lane);
            let x = this.build("llvm.extractelement", &[operands[0], lane], element);
            let y = call(this, x);
            this.build("llvm.insertelement", &[row, y, lane], ty)
        })
    })
}
