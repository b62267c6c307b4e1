//! Simplifying `cf.switch`.

use rustc_hash::FxHashSet;

use super::patterns::{SKIP_FORWARDING_BLOCKS, deciding_edge, jump, take};
use super::{case_values, switch};
use crate::ir::{Attr, AttrKind, Dialect, Op};
use crate::rewrite::{Attempt, Rewriter, require};

pub(super) fn define(d: &mut Dialect) {
    d.extend("cf.switch")
        .pattern("Take the only way", "A switch without cases always takes its default.", take_default)
        .pattern(
            "Drop cases like the default",
            "A case that leads where the default does, with the same operands, need not be told from it.",
            drop_cases_like_default,
        )
        .pattern("Take a constant case", "The flag is a constant, so one way is always taken.", take_constant)
        .patterns(&[SKIP_FORWARDING_BLOCKS])
        .pattern(
            "Take a decided case",
            "The only way into this block is a case of a switch on the same flag.",
            take_decided,
        )
        .pattern(
            "Drop excluded cases",
            "The only way into this block is the default of a switch on the same flag, which rules out its cases.",
            drop_excluded_cases,
        );
}

fn take_default(rewriter: &mut Rewriter, op: Op) -> Attempt {
    require!(rewriter.successors(op).len() == 1, "it has cases");
    take(rewriter, op, 0)
}

fn drop_cases_like_default(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (default, values) = (jump(rewriter, op, 0), case_values(rewriter, op));
    // Of two cases with one value the first counts, so the second must not be uncovered.
    let mut seen = FxHashSet::default();
    let is_shadowed: Vec<bool> = values.iter().map(|&value| !seen.insert(value)).collect();
    let is_like_default = |case: &usize| !is_shadowed[*case] && jump(rewriter, op, case + 1) == default;
    let dropped: FxHashSet<Attr> = (0..values.len()).filter(is_like_default).map(|case| values[case]).collect();
    drop_cases(rewriter, op, &dropped).ok_or("each case differs from the default".into())
}

fn take_constant(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let flag = rewriter.constant(rewriter.operand(op, 0));
    let flag = flag.filter(|&flag| matches!(rewriter.attr_kind(flag), AttrKind::Int(..)));
    take_case(rewriter, op, flag.ok_or("its flag is not a constant")?)
}

fn take_decided(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (earlier, way) = deciding_edge(rewriter, op)?;
    let case = way.checked_sub(1).ok_or("its block is the default of the switch before it")?;
    take_case(rewriter, op, case_values(rewriter, earlier)[case])
}

fn drop_excluded_cases(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (earlier, way) = deciding_edge(rewriter, op)?;
    require!(way == 0, "its block is not the default of the switch before it");
    let excluded = case_values(rewriter, earlier).into_iter().collect();
    drop_cases(rewriter, op, &excluded).ok_or("it shares no case with the switch before it".into())
}

fn take_case(rewriter: &mut Rewriter, op: Op, flag: Attr) -> Attempt {
    let case = case_values(rewriter, op).iter().position(|&value| value == flag);
    take(rewriter, op, case.map_or(0, |case| case + 1))
}

/// `None` if it has no case for any of the values.
fn drop_cases(rewriter: &mut Rewriter, op: Op, dropped: &FxHashSet<Attr>) -> Option<()> {
    let kept = case_values(rewriter, op).into_iter().zip(1..).filter(|(value, _)| !dropped.contains(value));
    let kept: Vec<_> = kept.map(|(value, way)| (value, jump(rewriter, op, way))).collect();
    let cases: Vec<_> = kept.iter().map(|(value, (block, operands))| (*value, (*block, &operands[..]))).collect();
    let (flag, default) = (rewriter.operand(op, 0), jump(rewriter, op, 0));
    (cases.len() + 1 < rewriter.successors(op).len())
        .then(|| _ = rewriter.replace_with(op, switch(rewriter, flag, (default.0, &default.1), &cases)))
}
