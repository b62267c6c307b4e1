//! Whether one write and one read may share a buffer. The answer depends on no decision, so no pair is asked twice.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::intervals::Interval;
use super::survey::{OperandId, PlaceId, PlaceKind, Survey, TensorId};
use crate::interfaces::{BufferRelation, SubsetInsertion};
use crate::ir::{Ir, Op, Trait};

/// Past this many blocks, a search takes it that a write may lead to a read.
const MOST_BLOCKS_SEARCHED: usize = 256;

/// Why an operand is not used in place.
#[derive(Clone, Copy)]
pub(super) enum Conflict {
    /// `read` expects what `definition` gave, and `write` may come between them.
    ReadAfterWrite {
        definition: TensorId,
        write: OperandId,
        read: OperandId,
        is_in_later_round: bool,
    },
    /// `write` would change the buffer that a loop or a call works in through `holder`.
    Exclusive {
        holder: OperandId,
        write: OperandId,
    },
    ReadOnly {
        tensor: TensorId,
        write: OperandId,
    },
    /// All threads would make `write` into one buffer.
    Race {
        write: OperandId,
    },
    /// An option asks for the copy.
    Forced,
    /// A round would hand the next one a buffer that is also that of `other`.
    Yield {
        other: TensorId,
    },
}

/// An operand that needs its buffer to stay as it is for a while.
#[derive(Clone, Copy)]
pub(super) enum Claim {
    /// Writes from `looped` on may come before the read even if they stand after it.
    Read {
        read: OperandId,
        looped: Option<PlaceId>,
    },
    Exclusive(OperandId),
}

/// The places at which a write may come between a definition of what `read` reads and the read itself.
pub(super) fn live_ranges(survey: &Survey, read: OperandId) -> SmallVec<[Interval<Claim>; 1]> {
    let (place, tensor) = (survey.operands[read].place, &survey.tensors[survey.operands[read].tensor]);
    let Some(first) = tensor.definitions.first().map(|&it| survey.tensors[it].place.min(place)) else {
        return SmallVec::new();
    };
    let (mut last, mut looped, mut gaps) = (survey.places[place].end, None, SmallVec::<[(PlaceId, PlaceId); 2]>::new());
    for around in survey.ancestors(place).take_while(|&around| around > first) {
        let parent = survey.places[around].parent;
        match survey.places[around].kind {
            PlaceKind::Op => {}
            PlaceKind::Alternative => gaps.extend((around > parent + 1).then_some((parent + 1, around))),
            PlaceKind::Repeated => (last, looped, gaps) = (survey.places[parent].end, Some(parent), SmallVec::new()),
            PlaceKind::Block => {
                let edges = survey.back_edges.get(&parent).map_or(&[][..], Vec::as_slice);
                for &(start, end) in &edges[edges.partition_point(|&(start, _)| start <= first)..] {
                    if start > last {
                        break;
                    } else if end >= place {
                        (last, looped, gaps) =
                            (last.max(end), Some(looped.unwrap_or(start).min(start)), SmallVec::new());
                    }
                }
            }
        }
    }
    let (item, mut first, mut ranges) = (Claim::Read { read, looped }, first, SmallVec::new());
    for (start, next) in gaps.into_iter().rev() {
        ranges.push(Interval { first: std::mem::replace(&mut first, next), last: start - 1, item });
    }
    ranges.push(Interval { first, last, item });
    ranges
}

/// The terminator, such as `scf.forall.in_parallel`, that holds `op` and has no room for other kinds of op.
pub(super) fn holding_terminator(ir: &Ir, op: Op) -> Option<Op> {
    ir.parent_op(op).filter(|&parent| ir.has_trait(parent, Trait::Terminator))
}

pub(super) struct Judge<'a> {
    ir: &'a Ir,
    survey: &'a Survey,
    /// For an insertion and a tensor, whether that comes from the very part which the insertion replaces.
    from_subset: FxHashMap<(Op, TensorId), bool>,
    /// The sources of parallel insertions that are copied before any of those insertions is made.
    copied_early: FxHashSet<OperandId>,
}

impl<'a> Judge<'a> {
    pub fn new(ir: &'a Ir, survey: &'a Survey) -> Self {
        Judge { ir, survey, from_subset: FxHashMap::default(), copied_early: FxHashSet::default() }
    }

    /// If `conflict` is between two operands of the insertions that end a parallel loop, settles it by a copy of the one
    /// that is read, and gives that operand.
    pub fn copy_early(&mut self, conflict: Conflict) -> Option<OperandId> {
        let Conflict::ReadAfterWrite { read, write, .. } = conflict else { return None };
        (self.are_joint(read, write) && !self.is_insertion_dest(read) && self.copied_early.insert(read)).then_some(read)
    }

    fn are_joint(&self, left: OperandId, right: OperandId) -> bool {
        let [left, right] = [left, right].map(|operand| holding_terminator(self.ir, self.survey.operands[operand].op));
        left.is_some() && left == right
    }

    /// The conflict between `claim` and a write that stands within its interval, if there is one.
    pub fn conflict(&mut self, claim: Claim, write: OperandId) -> Option<Conflict> {
        let (survey, writer) = (self.survey, &self.survey.operands[write]);
        let (read, looped) = match claim {
            Claim::Exclusive(holder) => return (holder != write).then_some(Conflict::Exclusive { holder, write }),
            Claim::Read { read, looped } => (read, looped),
        };
        let (reader, is_looped) = (&survey.operands[read], looped.is_some_and(|start| writer.place >= start));
        let definition = survey.tensors[reader.tensor].definitions.iter().copied().find(|&definition| {
            let (place, at) = (survey.tensors[definition].place, writer.place);
            let is_inside = survey.places[place].kind == PlaceKind::Op && at > place && at <= survey.places[place].end;
            at >= place
                && !is_inside
                && writer.aliases[..] != [definition]
                && self.may_branch(write, read, definition, is_looped)
        })?;
        if !is_looped && (read == write || reader.op == writer.op && self.is_elementwise(read, write))
            || self.copied_early.contains(&read) && self.are_joint(read, write)
            || self.are_apart_as_subsets(read, write, is_looped)
        {
            return None;
        }
        let is_in_later_round = is_looped && (writer.place > survey.places[reader.place].end || read == write);
        Some(Conflict::ReadAfterWrite { definition, write, read, is_in_later_round })
    }

    /// Whether control may get from `write` to `read` without passing `definition` again, as far as branches tell.
    fn may_branch(&self, write: OperandId, read: OperandId, definition: TensorId, is_looped: bool) -> bool {
        let (ir, survey) = (self.ir, self.survey);
        if survey.back_edges.is_empty() {
            return true;
        }
        let block_in = |op, region| ir.parent_block(ir.ancestor_in(op, region)?);
        let mut regions =
            ir.ancestors(survey.operands[read].op).filter_map(|op| Some((ir.parent_region(op)?, ir.parent_block(op)?)));
        let common = regions.find_map(|(region, to)| Some((region, block_in(survey.operands[write].op, region)?, to)));
        let Some((region, from, to)) = common.filter(|(_, from, to)| from != to) else { return true };
        let barrier =
            ir.defining_block(survey.tensors[definition].value).filter(|&it| ir.block_region(it) == Some(region));
        if barrier.is_none() && is_looped {
            return true;
        }
        let (mut pending, mut seen) = (vec![from], FxHashSet::default());
        while let Some(block) = pending.pop() {
            let successors = ir.block_successors(block).iter().filter(|&&next| Some(next) != barrier);
            pending.extend(successors.filter(|&&next| seen.insert(next)));
            if seen.contains(&to) || seen.len() > MOST_BLOCKS_SEARCHED {
                return true;
            }
        }
        false
    }

    /// Whether two operands of one op are the same elements, each of which is read before it is written.
    fn is_elementwise(&self, read: OperandId, write: OperandId) -> bool {
        let (ir, [reader, writer]) = (self.ir, [read, write].map(|operand| &self.survey.operands[operand]));
        let positions = [reader.slot, writer.slot].map(|slot| ir.use_position(slot));
        ir.bufferizable(reader.op)
            .filter(|_| reader.is_known)
            .is_some_and(|it| (it.is_elementwise)(ir, reader.op, positions))
            && (self.is_update_of(reader.tensor, writer.tensor) || self.is_update_of(writer.tensor, reader.tensor))
    }

    /// Whether `tensor` comes from `older` through ops that leave each element at its index.
    fn is_update_of(&self, mut tensor: TensorId, older: TensorId) -> bool {
        let (ir, tensors) = (self.ir, &self.survey.tensors);
        while tensor != older {
            let &[(operand, BufferRelation::Equivalent)] = &tensors[tensor].sources[..] else { return false };
            let (source, op) = (self.survey.operands[operand].tensor, self.survey.operands[operand].op);
            let keeps_indices =
                ir.type_of(tensors[source].value) == ir.type_of(tensors[tensor].value) || ir.is_cast_like(op);
            if !keeps_indices || !(tensors[older].place..tensors[tensor].place).contains(&tensors[source].place) {
                return false;
            }
            tensor = source;
        }
        true
    }

    /// The rules that let a slice be taken out, updated and put back, all in one buffer.
    fn are_apart_as_subsets(&mut self, read: OperandId, write: OperandId, is_looped: bool) -> bool {
        let (ir, survey) = (self.ir, self.survey);
        let (reader, writer) = (&survey.operands[read], &survey.operands[write]);
        // An insertion does not read the part that it replaces. A later round may replace another part, though.
        if !is_looped && self.is_insertion_dest(read) {
            let joint = holding_terminator(ir, reader.op);
            let has_same_dest = |op: &Op| ir.operands(*op).get(1) == ir.operands(reader.op).get(1);
            let is_replaced = match joint {
                None => self.comes_from_subset(reader.op, writer.tensor),
                Some(_) if self.are_joint(read, write) => has_same_dest(&writer.op),
                Some(joint) => {
                    ir.children(joint).filter(has_same_dest).any(|op| self.comes_from_subset(op, writer.tensor))
                }
            };
            if is_replaced {
                return true;
            }
        }
        // An insertion whose source is the part that it replaces changes nothing that a reader of that source sees.
        self.is_insertion_dest(write)
            && ir.operand(writer.op, 0) == survey.value(read)
            && self.comes_from_subset(writer.op, reader.tensor)
    }

    fn subset(&self, op: Op) -> Option<SubsetInsertion> {
        self.ir.bufferizable(op)?.subset
    }

    fn is_insertion_dest(&self, operand: OperandId) -> bool {
        let operand = &self.survey.operands[operand];
        operand.is_known && self.subset(operand.op).is_some() && self.ir.use_position(operand.slot) == 1
    }

    /// Whether every chain of aliases that leads to `start` passes through the part that `insertion` replaces.
    fn comes_from_subset(&mut self, insertion: Op, start: TensorId) -> bool {
        let (ir, survey) = (self.ir, self.survey);
        let Some(subset) = self.subset(insertion) else { return false };
        let dest = Some(ir.operand(insertion, 1)).filter(|&dest| ir.is_tensor_value(dest));
        let Some(floor) = dest.map(|dest| survey.tensors[survey.id(dest)].place) else { return false };
        let mut pending = vec![(start, false)];
        while let Some((id, has_seen_sources)) = pending.pop() {
            let tensor = &survey.tensors[id];
            let mut sources = tensor.sources.iter().map(|&(operand, _)| survey.operands[operand].tensor);
            if has_seen_sources {
                let all_do = sources.all(|source| self.from_subset[&(insertion, source)]);
                self.from_subset.insert((insertion, id), all_do);
            } else if let Entry::Vacant(unknown) = self.from_subset.entry((insertion, id)) {
                let is_subset = *unknown.insert((subset.is_same_subset)(ir, insertion, tensor.value));
                if !is_subset && tensor.place > floor && !tensor.sources.is_empty() {
                    pending.push((id, true));
                    pending.extend(sources.map(|source| (source, false)));
                }
            }
        }
        self.from_subset[&(insertion, start)]
    }
}
