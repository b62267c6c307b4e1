//! Patterns for any op that passes values into, around and out of its regions.

use rustc_hash::{FxHashMap, FxHashSet};

use super::end_of;
use crate::ir::{Block, Ir, Op, Value};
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

/// Where lists of values meet: each sender passes one to each receiver, and the lists line up at their ends.
struct Junction {
    /// The op itself, or terminators: their last `width` operands are passed.
    senders: Vec<Op>,
    /// The last `width` arguments of a block or, for `None`, the op's results.
    receivers: Vec<Option<Block>>,
    width: usize,
}

impl Junction {
    fn all_of(ir: &Ir, op: Op) -> Vec<Junction> {
        // Only a `while` can pass values around and give none.
        if ir.results(op).is_empty() && !ir.is(op, "scf.while") {
            return Vec::new();
        }
        let blocks: Vec<Block> = ir.regions(op).iter().flat_map(|&region| ir.blocks(region)).collect();
        let (ends, width) = (blocks.iter().map(|&block| end_of(ir, block)), ir.results(op).len());
        let yields: Vec<Op> = ends.filter(|&end| ir.is(end, "scf.yield")).collect();
        match (ir.op_name(op), &blocks[..]) {
            ("scf.for", &[body]) => {
                vec![Junction { senders: vec![op, yields[0]], receivers: vec![Some(body), None], width }]
            }
            ("scf.while", &[before, after]) => vec![
                Junction { senders: vec![op, yields[0]], receivers: vec![Some(before)], width: ir.args(before).len() },
                Junction { senders: vec![end_of(ir, before)], receivers: vec![Some(after), None], width },
            ],
            _ if yields.is_empty() => Vec::new(),
            _ => vec![Junction { senders: yields, receivers: vec![None], width }],
        }
    }

    fn last<'a>(&self, values: &'a [Value]) -> &'a [Value] {
        &values[values.len() - self.width..]
    }

    fn sent(&self, ir: &Ir, lane: usize) -> Vec<Value> {
        self.senders.iter().map(|&sender| self.last(ir.operands(sender))[lane]).collect()
    }

    fn received(&self, ir: &Ir, op: Op, lane: usize) -> Vec<Value> {
        let list = |receiver: &Option<Block>| receiver.map_or(ir.results(op), |block| ir.args(block));
        self.receivers.iter().map(|receiver| self.last(list(receiver))[lane]).collect()
    }

    /// `values` without the lanes that are not kept.
    fn narrowed(&self, values: &[Value], keeps: &[bool]) -> Vec<Value> {
        let kept = self.last(values).iter().zip(keeps).filter(|(_, keeps)| **keeps).map(|(value, _)| value);
        values[..values.len() - self.width].iter().chain(kept).copied().collect()
    }
}

fn bypass(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let (mut receivers, mut sent_to) = (Vec::new(), FxHashMap::default());
    for junction in Junction::all_of(rewriter, op) {
        for lane in 0..junction.width {
            for receiver in junction.received(rewriter, op, lane) {
                receivers.push(receiver);
                sent_to.insert(receiver, junction.sent(rewriter, lane));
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
    for junction in Junction::all_of(rewriter, op) {
        let mut first_lanes = FxHashMap::default();
        for lane in 0..junction.width {
            let first = *first_lanes.entry(junction.sent(rewriter, lane)).or_insert(lane);
            let pairs = junction.received(rewriter, op, lane).into_iter().zip(junction.received(rewriter, op, first));
            twins.extend(pairs.filter(|&(twin, first)| twin != first && rewriter.is_used(twin)));
        }
    }
    require!(!twins.is_empty(), "no two results or arguments in use always get the same value");
    twins.into_iter().for_each(|(twin, first)| rewriter.replace_all_uses(twin, first));
    Ok(())
}

fn drop_unused(rewriter: &mut Rewriter, op: Op) -> Attempt {
    let lanes_in_use = |junction: Junction| {
        let is_used = |lane| junction.received(rewriter, op, lane).into_iter().any(|it| rewriter.is_used(it));
        let keeps: Vec<bool> = (0..junction.width).map(is_used).collect();
        keeps.contains(&false).then_some((junction, keeps))
    };
    let narrowings: Vec<_> = Junction::all_of(rewriter, op).into_iter().filter_map(lanes_in_use).collect();
    require!(!narrowings.is_empty(), "each value that it passes is used somewhere");
    for (junction, keeps) in narrowings {
        for &sender in &junction.senders {
            rewriter.set_operands(sender, &junction.narrowed(rewriter.operands(sender), &keeps));
        }
        // The results come last, since narrowing them replaces the op.
        for &receiver in &junction.receivers {
            let Some(block) = receiver else {
                rewriter.retain_results(op, &keeps);
                continue;
            };
            let args = junction.narrowed(rewriter.args(block), &keeps);
            rewriter.set_args(block, &args);
            rewriter.announce(Event::Modified(op));
        }
    }
    Ok(())
}
