//! `RegionBranchOpInterface` and `RegionBranchTerminatorOpInterface`: how control and values go into an op's regions,
//! between them, and out to its results.

use std::ops::Range;

use smallvec::SmallVec;

use crate::ir::{Block, Ir, Op, OpDef, Region, Trait, Value};
use crate::rewrite::Rewriter;

/// A place that control comes from or goes to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RegionBranchPoint {
    /// The op itself: its operands send, and its results receive.
    Parent,
    /// The region at this position: its terminators send, and the arguments of its entry block receive.
    Region(usize),
    AnyRegion,
}

struct RegionBranch {
    /// From each point of the first list, control may go to each point of the second.
    branches: Vec<[Vec<RegionBranchPoint>; 2]>,
    runs_one_region_once: bool,
}

/// The operand group that an op passes into its regions, or that a terminator passes on.
struct SuccessorOperands(String);

impl OpDef {
    /// The op only passes control and values along, and runs one region at a time. Each branch lists the points that
    /// control may come from, and those that it may then go to; a point is in at most one list of each side. What is
    /// sent arrives in the last arguments of a region, after any that the op sets itself, such as a counter.
    pub fn region_branch(&mut self, branches: &[[&[RegionBranchPoint]; 2]]) -> &mut Self {
        let has_region = |points: &&[RegionBranchPoint]| points.iter().any(|&it| it != RegionBranchPoint::Parent);
        self.with(RegionBranch {
            branches: branches.iter().map(|sides| sides.map(<[_]>::to_vec)).collect(),
            runs_one_region_once: !branches.iter().any(|sides| sides.iter().all(has_region)),
        })
    }

    /// The region branch of a conditional or a scope: at most one region runs, once, and gives the results.
    pub fn branches_to_one_region(&mut self) -> &mut Self {
        use RegionBranchPoint::{AnyRegion, Parent};
        self.region_branch(&[[&[Parent], &[AnyRegion]], [&[AnyRegion], &[Parent]]])
    }

    /// The region branch of a loop that runs its one region any number of times, and carries the operands `inits` from
    /// round to round and into its results. The op is loop-like too.
    pub fn iterates(&mut self, inits: &str) -> &mut Self {
        use RegionBranchPoint::{Parent, Region};
        self.region_branch(&[[&[Parent, Region(0)], &[Region(0), Parent]]]).successor_operands(inits).loop_like()
    }

    /// The operands that this op passes into its regions, or that this terminator passes on. A `ReturnLike` terminator
    /// passes on its operands without saying so.
    pub fn successor_operands(&mut self, group: &str) -> &mut Self {
        self.with(SuccessorOperands(group.into()))
    }

    pub fn is_region_branch(&self) -> bool {
        self.record::<RegionBranch>().is_some()
    }
}

/// Where lists of values meet: each sender may pass its list to each receiver. A position in the lists is a lane.
pub struct Junction {
    pub op: Op,
    /// The op itself, or terminators.
    pub senders: SmallVec<[Op; 2]>,
    /// The last `width` arguments of a block or, for `None`, the op's results, which come last.
    pub receivers: SmallVec<[Option<Block>; 2]>,
    pub width: usize,
}

impl Junction {
    /// What each sender passes in `lane`.
    pub fn sent<'a>(&'a self, ir: &'a Ir, lane: usize) -> impl Iterator<Item = Value> + 'a {
        self.senders.iter().map(move |&sender| self.last(ir.region_successor_operands(sender))[lane])
    }

    /// The value by which each receiver knows `lane`.
    pub fn received<'a>(&'a self, ir: &'a Ir, lane: usize) -> impl Iterator<Item = Value> + 'a {
        self.receivers.iter().map(move |&receiver| self.last(self.inputs(ir, receiver))[lane])
    }

    /// The lane in which `value` is received.
    pub fn lane_of(&self, ir: &Ir, value: Value) -> Option<usize> {
        let (position, mut lists) = (ir.value_position(value), self.receivers.iter().map(|&it| self.inputs(ir, it)));
        (position + self.width).checked_sub(lists.find(|list| list.get(position) == Some(&value))?.len())
    }

    fn inputs<'a>(&self, ir: &'a Ir, receiver: Option<Block>) -> &'a [Value] {
        receiver.map_or(ir.results(self.op), |block| ir.args(block))
    }

    fn last<'a>(&self, values: &'a [Value]) -> &'a [Value] {
        &values[values.len() - self.width..]
    }
}

impl Ir {
    pub fn is_region_branch(&self, op: Op) -> bool {
        self.def(op).is_region_branch()
    }

    /// Whether `op` runs at most one of its regions, and that once.
    pub fn runs_one_region_once(&self, op: Op) -> bool {
        self.record::<RegionBranch>(op).is_some_and(|interface| interface.runs_one_region_once)
    }

    /// Whether `terminator` says what it passes on to the op around it.
    pub fn is_region_branch_terminator(&self, terminator: Op) -> bool {
        self.has_trait(terminator, Trait::Terminator)
            && (self.has_trait(terminator, Trait::ReturnLike) || self.record::<SuccessorOperands>(terminator).is_some())
    }

    /// What an op passes into its regions, or a terminator passes on.
    pub fn region_successor_operands(&self, sender: Op) -> &[Value] {
        &self.operands(sender)[self.region_successor_range(sender)]
    }

    /// The positions of those among its operands.
    pub fn region_successor_range(&self, sender: Op) -> Range<usize> {
        match self.record::<SuccessorOperands>(sender) {
            Some(SuccessorOperands(group)) => self.group_range(sender, group),
            None if self.has_trait(sender, Trait::ReturnLike) => 0..self.operands(sender).len(),
            None => 0..0,
        }
    }

    /// The junctions of `op` through which values pass.
    pub fn junctions(&self, op: Op) -> Vec<Junction> {
        let branches = self.record::<RegionBranch>(op).map_or(&[][..], |interface| &interface.branches);
        let may_pass_values =
            |[_, to]: &&[Vec<_>; 2]| !self.results(op).is_empty() || !to.contains(&RegionBranchPoint::Parent);
        branches.iter().filter(may_pass_values).filter_map(|[from, to]| self.junction(op, from, to)).collect()
    }

    /// The ops that end the blocks of `region` and leave it.
    pub fn region_exits(&self, region: Region) -> impl Iterator<Item = Op> {
        let is_exit = |&op: &Op| self.might_have_trait(op, Trait::Terminator) && self.successors(op).is_empty();
        self.blocks(region).filter_map(|block| self.last_op(block)).filter(is_exit)
    }

    fn junction(&self, op: Op, from: &[RegionBranchPoint], to: &[RegionBranchPoint]) -> Option<Junction> {
        let regions = |point: &RegionBranchPoint| match *point {
            RegionBranchPoint::Parent => &[][..],
            RegionBranchPoint::Region(position) => self.regions(op).get(position..=position).unwrap_or_default(),
            RegionBranchPoint::AnyRegion => self.regions(op),
        };
        let mut senders = SmallVec::from_iter(from.contains(&RegionBranchPoint::Parent).then_some(op));
        if senders.first().is_some_and(|&op| self.region_successor_operands(op).is_empty()) {
            return None;
        }
        let exits = from.iter().flat_map(regions).flat_map(|&region| self.region_exits(region));
        senders.extend(exits.filter(|&exit| self.is_region_branch_terminator(exit)));
        let sent = senders.iter().map(|&sender| self.region_successor_operands(sender).len()).min()?;

        let entries = to.iter().flat_map(regions).filter_map(|&region| self.entry_block(region));
        let receivers = entries.map(Some).chain(to.contains(&RegionBranchPoint::Parent).then_some(None)).collect();
        let mut junction = Junction { op, senders, receivers, width: 0 };
        junction.width = junction.receivers.iter().map(|&it| junction.inputs(self, it).len()).fold(sent, usize::min);
        (junction.width > 0).then_some(junction)
    }
}

impl Rewriter<'_> {
    /// Replaces the [`Ir::region_successor_operands`] of `sender`.
    pub fn set_region_successor_operands(&mut self, sender: Op, values: &[Value]) {
        match self.record::<SuccessorOperands>(sender).map(|group| group.0.clone()) {
            Some(group) => self.set_group(sender, &group, values),
            None => self.set_operands(sender, values),
        }
    }
}
