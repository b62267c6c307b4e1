//! Whether two buffers are the same allocation, as far as the ops that lead to them show.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::ir::{Ir, Value};

/// Past so many values, a search gives up, and the buffers are compared at run time.
const MOST_VALUES: usize = 512;

/// What the sources of a buffer are, at the least certain.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Allocations,
    AllocationsOrArguments,
    Anything,
}

pub struct Provenance {
    /// What the buffer is a view of.
    root: Value,
    /// The values behind it that cannot be followed further, sorted.
    sources: SmallVec<[Value; 2]>,
    kind: Kind,
}

impl Provenance {
    pub fn of(ir: &Ir, buffer: Value) -> Provenance {
        let root = ir.view_root(buffer);
        if ir.is_allocation(root) {
            return Provenance { root, sources: SmallVec::from_elem(root, 1), kind: Kind::Allocations };
        }
        let mut found = Provenance { root, sources: SmallVec::new(), kind: Kind::Allocations };
        let (mut pending, mut seen) = (vec![root], FxHashSet::default());
        while let Some(value) = pending.pop().map(|value| ir.view_root(value)) {
            if seen.len() > MOST_VALUES {
                return Provenance { root, sources: SmallVec::new(), kind: Kind::Anything };
            }
            if seen.insert(value) {
                match incoming(ir, value) {
                    Some(earlier) => pending.extend(earlier),
                    None => found.add_source(ir, value),
                }
                let call = ir.defining_op(value).map_or(&[][..], |op| ir.call_arguments(op));
                pending.extend(call.iter().filter(|&&argument| ir.is_buffer(argument)));
            }
        }
        found.sources.sort_unstable();
        found
    }

    fn add_source(&mut self, ir: &Ir, value: Value) {
        let owner = ir.defining_block(value).and_then(|block| ir.block_owner(block));
        let is_argument = owner.is_some_and(|it| ir.is_callable(it) && ir.argument_position(it, value).is_some());
        self.sources.push(value);
        if !ir.is_allocation(value) {
            self.kind = self.kind.max(if is_argument { Kind::AllocationsOrArguments } else { Kind::Anything });
        }
    }

    pub fn is_same(&self, other: &Provenance) -> bool {
        self.root == other.root || self.sources.len() == 1 && self.sources == other.sources
    }

    /// Whether their sources show that they are never the same.
    pub fn is_distinct(&self, other: &Provenance) -> bool {
        self.root != other.root
            && can_differ(self.kind, other.kind)
            && self.sources.iter().all(|source| other.sources.binary_search(source).is_err())
    }

    pub fn may_alias(&self, ir: &Ir, other: &Provenance) -> bool {
        !self.is_distinct(other) && !is_newer(ir, self.root, other.root) && !is_newer(ir, other.root, self.root)
    }
}

fn can_differ(first: Kind, second: Kind) -> bool {
    first.min(second) == Kind::Allocations && first.max(second) != Kind::Anything
}

/// Whether `made` is allocated after `argument` has got its value.
fn is_newer(ir: &Ir, made: Value, argument: Value) -> bool {
    let block = ir.defining_block(argument).filter(|_| ir.defining_op(argument).is_none());
    let is_inside = |op| ir.ancestors(op).any(|around| ir.parent_block(around) == block);
    block.is_some() && ir.is_allocation(made) && ir.defining_op(made).is_some_and(is_inside)
}

/// For each of `all`, whether it may alias another. Most are settled by counting, without comparing every pair.
pub fn may_alias_another(ir: &Ir, all: &[Provenance]) -> Vec<bool> {
    let mut holders = FxHashMap::<Value, usize>::default();
    all.iter().flat_map(|it| &it.sources).for_each(|&source| *holders.entry(source).or_default() += 1);
    let uncertain: Vec<usize> = (0..all.len()).filter(|&at| all[at].kind != Kind::Allocations).collect();
    let decide = |(position, own): (usize, &Provenance)| {
        let clashes = |other: usize| other != position && own.may_alias(ir, &all[other]);
        let is_alone = own.kind == Kind::Allocations && own.sources.iter().all(|source| holders[source] == 1);
        if is_alone { uncertain.iter().copied().any(clashes) } else { (0..all.len()).any(clashes) }
    };
    all.iter().enumerate().map(decide).collect()
}

/// The values of which a select, a branch or a region passes one on as `value`.
fn incoming(ir: &Ir, value: Value) -> Option<Vec<Value>> {
    let block = ir.defining_block(value)?;
    let op = match ir.defining_op(value) {
        Some(op) if ir.is_select_like(op) => return Some(ir.operands(op)[1..].to_vec()),
        Some(op) => op,
        None if ir.is_entry_block(block) => ir.block_owner(block)?,
        None => {
            return ir.edges_into(block).map(|edge| Some(ir.edge_operands(edge)?[ir.value_position(value)])).collect();
        }
    };
    ir.junctions(op).iter().find_map(|junction| Some(junction.sent(ir, junction.lane_of(ir, value)?).collect()))
}
