//! `arith-expand`: the ops of `arith` that few machines have become ones that all have.

mod build;
mod extremes;
mod quotients;
mod small_floats;

use super::{OptionKind, Options, Pass, PassOption};
use crate::dialects::linalg::is_in_product;
use crate::ir::{Ir, Op, Result};
use crate::rewrite::{Conversion, ConversionTarget, Legality, Pattern, PatternSet, Rewriter};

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

const FLOAT_CONVERSIONS: &[&str] = &["arith.extf", "arith.truncf"];

/// The patterns that need no option.
const PATTERNS: &[(&[&str], Pattern)] = &[
    (&["arith.ceildivui"], quotients::UNSIGNED_CEILING),
    (&["arith.ceildivsi"], quotients::CEILING),
    (&["arith.floordivsi"], quotients::FLOOR),
    (&["arith.maxsi", "arith.maxui", "arith.minsi", "arith.minui"], extremes::OF_INTEGERS),
    (&["arith.maximumf", "arith.minimumf", "arith.maxnumf", "arith.minnumf"], extremes::OF_FLOATS),
    (&["arith.scaling_extf", "arith.scaling_truncf"], small_floats::SCALING),
];

const QUOTIENTS: &[(&[&str], Pattern)] = PATTERNS.split_at(3).0;

/// Expands only the divisions that round up or down, and not those of tensors.
pub(super) fn expand_quotients(rewriter: &mut Rewriter, scope: Op) -> Result {
    let roots: Vec<&str> = QUOTIENTS.iter().flat_map(|row| row.0).copied().collect();
    if !rewriter.descendants(scope).any(|op| roots.contains(&rewriter.op_name(op))) {
        return Ok(());
    }
    let legality =
        |ir: &Ir, op| if ir.is_tensor(ir.result_type(op)) { Legality::Legal } else { unless_in_product(ir, op) };
    let target = ConversionTarget::default().legal(&[ConversionTarget::OTHER_OPS]).dynamic(&roots, legality);
    Conversion::new(target, PatternSet::of(QUOTIENTS)).run(rewriter, scope)
}

fn unless_in_product(ir: &Ir, op: Op) -> Legality {
    if is_in_product(ir, op) { Legality::Legal } else { Legality::Illegal }
}

fn run(rewriter: &mut Rewriter, scope: Op, options: &Options) -> Result {
    let target = ConversionTarget::default().legal(&["arith"]);
    let target = PATTERNS.iter().fold(target, |target, row| target.dynamic(row.0, unless_in_product));

    let included: Vec<_> = small_floats::BY_BITS.iter().filter(|it| options.flag(it.option)).collect();
    let patterns = included.iter().fold(PatternSet::of(PATTERNS), |set, it| set.with(FLOAT_CONVERSIONS, it.pattern()));
    let target =
        target.dynamic(FLOAT_CONVERSIONS, move |ir, op| match included.iter().any(|it| it.check(ir, op).is_ok()) {
            true => unless_in_product(ir, op),
            false => Legality::Legal,
        });
    Conversion::new(target, patterns).run(rewriter, scope)
}
