//! Patterns for any op that passes values into, around and out of its regions.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::interfaces::Junction;
use crate::ir::{Op, Value};
use crate::rewrite::{Attempt, Event, Pattern, Rewriter, require};

pub(super) const PATTERNS: [Pattern; 3] = [
    Pattern::new(
        "Bypass the regions",
        "Every path brings the same value from outside to this result or argument, so that is used instead.",
        bypass,
    ),
    Pattern::new(
        "Use one of two twins",
        "Two results or arguments get the same value on every path, so one serves for both.",
        unite_twins,
    ),
    Pattern::new(
        "Stop passing unused values",
        "Nothing uses the results and arguments that these values are passed to.",
        drop_unused,
    ),
];

fn bypass(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (mut receivers, mut sent_to) = (Vec::new(), FxHashMap::default());
    for junction in rewriter.junctions(op) {
        for lane in 0..junction.width {
            for receiver in junction.received(rewriter, lane) {
                receivers.push(receiver);
                sent_to.insert(receiver, junction.sent(rewriter, lane).collect::<Vec<_>>());
            }
        }
    }
    let used = receivers.into_iter().filter(|&receiver| rewriter.is_used(receiver));
    let origins = used.filter_map(|receiver| Some((receiver, only_origin(receiver, &sent_to)?)));
    let bypasses: Vec<_> = origins.filter(|&(_, origin)| !rewriter.is_defined_inside(origin, op)).collect();
    require!(!bypasses.is_empty(), "no result or argument in use always gets one value from outside");
    bypasses.into_iter().for_each(|(receiver, origin)| rewriter.replace_all_uses(receiver, origin));
    Ok(())
}

/// The one value that `receiver` can get, following those that are only passed on.
fn only_origin(receiver: Value, sent_to: &FxHashMap<Value, Vec<Value>>) -> Option<Value> {
    let (mut origin, mut pending, mut seen) = (None, vec![receiver], FxHashSet::default());
    while let Some(value) = pending.pop() {
        match sent_to.get(&value) {
            Some(sent) => pending.extend(sent.iter().filter(|&&it| seen.insert(it))),
            None if origin.replace(value).is_some() => return None,
            None => {}
        }
    }
    origin
}

fn unite_twins(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let mut twins = Vec::new();
    for junction in rewriter.junctions(op) {
        let mut first_lanes = FxHashMap::default();
        for lane in 0..junction.width {
            let first = *first_lanes.entry(junction.sent(rewriter, lane).collect::<Vec<_>>()).or_insert(lane);
            let pairs = junction.received(rewriter, lane).zip(junction.received(rewriter, first));
            twins.extend(pairs.filter(|&(twin, first)| twin != first && rewriter.is_used(twin)));
        }
    }
    require!(!twins.is_empty(), "no two results or arguments in use always get the same value");
    twins.into_iter().for_each(|(twin, first)| rewriter.replace_all_uses(twin, first));
    Ok(())
}

fn drop_unused(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let lanes_in_use = |junction: Junction| {
        let is_used = |lane| junction.received(rewriter, lane).any(|it| rewriter.is_used(it));
        let keeps: Vec<bool> = (0..junction.width).map(is_used).collect();
        keeps.contains(&false).then_some((junction, keeps))
    };
    let narrowings: Vec<_> = rewriter.junctions(op).into_iter().filter_map(lanes_in_use).collect();
    require!(!narrowings.is_empty(), "each value that it passes is used somewhere");
    for (junction, keeps) in narrowings {
        for &sender in &junction.senders {
            rewriter
                .set_region_successor_operands(sender, &narrowed(rewriter.region_successor_operands(sender), &keeps));
        }
        // The results come last, since narrowing them replaces the op.
        for &receiver in &junction.receivers {
            let Some(block) = receiver else {
                rewriter.retain_results(op, &keeps);
                continue;
            };
            let args = narrowed(rewriter.args(block), &keeps);
            rewriter.set_args(block, &args);
            rewriter.announce(Event::Modified(op));
        }
    }
    Ok(())
}

/// `values` without those of their last ones, one for each lane, that are not kept.
fn narrowed(values: &[Value], keeps: &[bool]) -> Vec<Value> {
    let (own, lanes) = values.split_at(values.len() - keeps.len());
    own.iter().chain(lanes.iter().zip(keeps).filter(|(_, keeps)| **keeps).map(|(value, _)| value)).copied().collect()
}
