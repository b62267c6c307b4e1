//! `arith-expand`: the ops of `arith` that few machines have become ones that all have.

mod extremes;
mod quotients;
mod small_floats;

use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::linalg::is_in_product;
use crate::ir::{FloatKind, Ir, Op, Result, Trait, Type, Value, dialect_of, ensure};
use crate::rewrite::Rewriter;

pub static PASS: Pass = Pass {
    name: "arith-expand",
    summary: "Writes rounding divisions, minima, maxima and scaled conversions with simpler ops.",
    anchor: None,
    options: &[
        PassOption { name: "include-bf16", summary: "Also convert between bf16 and f32 by their bits.", kind: OFF },
        PassOption { name: "include-f4e2m1", summary: "Also convert to and from f4E2M1FN by its bits.", kind: OFF },
        PassOption { name: "include-f8e8m0", summary: "Also convert to and from f8E8M0FNU by its bits.", kind: OFF },
    ],
    run,
};

const OFF: OptionKind = OptionKind::Flag(false);

/// Writes out an op at the cursor, and gives what replaces its result.
type Expand = fn(&mut Rewriter, Op) -> Result<Value>;

struct Expansion {
    title: &'static str,
    reason: &'static str,
    expand: Expand,
}

fn run(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    // Last to first: in MLIR a fold sees its operands as they were, not what they have folded to.
    let mut pending = rewriter.walk(scope).split_off(1);
    while let Some(op) = pending.pop() {
        let expansion = expansion_of(rewriter, op, options);
        let is_target = dialect_of(rewriter.op_name(op)) == "arith" || rewriter.has_trait(op, Trait::ConstantLike);
        if is_target && expansion.is_none() {
            continue;
        }
        rewriter.focus(op);
        rewriter.fold_in_steps(op, |rule| *rule)?;
        // Folding may have given a conversion another operand.
        let Some(expansion) = expansion_of(rewriter, op, options).filter(|_| !rewriter.is_erased(op)) else { continue };
        let (before, loc) = (rewriter.prev_op(op), rewriter.loc(op));
        let value = (expansion.expand)(rewriter, op).map_err(|error| error.at(loc))?;
        let made = std::iter::successors(rewriter.prev_op(op), |&op| rewriter.prev_op(op));
        pending.extend(made.take_while(|&op| Some(op) != before));
        rewriter.replace_op(op, &[value]);
        rewriter.valid_step(expansion.title, |_| expansion.reason.into())?;
    }
    Ok(())
}

fn expansion_of(ir: &Ir, op: Op, options: &Options) -> Option<&'static Expansion> {
    let expansion = match ir.op_name(op).strip_prefix("arith.")? {
        "ceildivui" => &quotients::UNSIGNED_CEILING,
        "ceildivsi" => &quotients::CEILING,
        "floordivsi" => &quotients::FLOOR,
        "maxsi" | "maxui" | "minsi" | "minui" => &extremes::OF_INTEGERS,
        "maximumf" | "minimumf" | "maxnumf" | "minnumf" => &extremes::OF_FLOATS,
        "scaling_extf" | "scaling_truncf" => &small_floats::SCALING,
        // The bit patterns below round to nearest.
        "extf" | "truncf" if ir.prop(op, "roundingmode").is_none() => {
            match (format_of(ir, ir.operand(op, 0))?, format_of(ir, ir.result(op))?) {
                (FloatKind::BF16, FloatKind::F32) if options.flag("include-bf16") => &small_floats::FROM_BF16,
                (FloatKind::F32, FloatKind::BF16) if options.flag("include-bf16") => &small_floats::TO_BF16,
                (FloatKind::F4E2M1FN, _) if options.flag("include-f4e2m1") => &small_floats::FROM_F4,
                (FloatKind::F8E8M0FNU, _) if options.flag("include-f8e8m0") => &small_floats::FROM_SCALE,
                (_, FloatKind::F4E2M1FN) if options.flag("include-f4e2m1") => &small_floats::TO_F4,
                (_, FloatKind::F8E8M0FNU) if options.flag("include-f8e8m0") => &small_floats::TO_SCALE,
                _ => return None,
            }
        }
        _ => return None,
    };
    (!is_in_product(ir, op)).then_some(expansion)
}

fn format_of(ir: &Ir, value: Value) -> Option<FloatKind> {
    ir.float_kind(ir.element_or_self(ir.type_of(value)))
}

/// Constants in the shape of the result of `op`, with `element` for their type.
fn constants<const N: usize>(rewriter: &mut Rewriter, op: Op, element: Type, numbers: [i64; N]) -> Result<[Value; N]> {
    let ty = shaped_like(rewriter, op, element)?;
    Ok(numbers.map(|number| rewriter.literal(rewriter.splat_attr(ty, rewriter.int_attr(element, number)))))
}

/// The type of a constant for each element of the result of `op`.
fn shaped_like(ir: &Ir, op: Op, element: Type) -> Result<Type> {
    let ty = ir.result_type(op);
    let has_constants = ir.element_type(ty).is_none() || ir.has_static_shape(ty);
    ensure!(has_constants, "cannot expand this {}: that takes constants, and {} has no static shape", op, ty);
    Ok(ir.with_element(ty, element))
}
