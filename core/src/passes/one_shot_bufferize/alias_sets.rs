//! The sets of tensors that may share a buffer, with the reads and the in-place writes of each.
//!
//! No set has a conflict within it. So joining two only has to hold the writes of each against the reads of the other,
//! and that is done from the smaller set, by looking up the places that it spans in the larger.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::conflicts::{Claim, Conflict, Judge, live_ranges};
use super::intervals::{Interval, Intervals};
use super::survey::{OperandId, PlaceId, Survey, Tensor, TensorId};

pub(super) struct AliasSets {
    /// A union-find forest, which is shallow because the smaller set joins the larger.
    parents: Vec<TensorId>,
    /// Only the row of a root counts.
    sets: Vec<AliasSet>,
}

#[derive(Default)]
pub(super) struct AliasSet {
    claims: Intervals<Claim>,
    writes: BTreeSet<(PlaceId, OperandId)>,
    members: usize,
    /// A write that all threads of a loop would make into the same buffer.
    racing_write: Option<OperandId>,
    /// The last member that may not be written.
    pub read_only: Option<TensorId>,
    /// The member that is defined first.
    pub first: TensorId,
}

impl AliasSet {
    pub fn is_written(&self) -> bool {
        !self.writes.is_empty()
    }

    fn weight(&self) -> usize {
        self.members + self.claims.all().len() + self.writes.len()
    }

    fn conflict_with_write(&self, judge: &mut Judge, place: PlaceId, write: OperandId) -> Option<Conflict> {
        self.claims.find_at(place, |claim| judge.conflict(claim, write))
    }

    fn conflict_with_claim(&self, judge: &mut Judge, claim: &Interval<Claim>) -> Option<Conflict> {
        let mut writes = self.writes.range((claim.first, 0)..=(claim.last, usize::MAX));
        writes.find_map(|&(_, write)| judge.conflict(claim.item, write))
    }

    fn conflict_with_set(&self, judge: &mut Judge, smaller: &AliasSet) -> Option<Conflict> {
        let claims = if self.is_written() { smaller.claims.all() } else { &[] };
        let conflict = claims.iter().find_map(|claim| self.conflict_with_claim(judge, claim));
        conflict
            .or_else(|| smaller.writes.iter().find_map(|&(place, write)| self.conflict_with_write(judge, place, write)))
    }
}

impl AliasSets {
    /// A set for each tensor, but for those that share a buffer whatever is decided.
    pub fn new(survey: &Survey) -> AliasSets {
        let alone = |(id, tensor): (TensorId, &Tensor)| {
            let mut set = AliasSet {
                members: 1,
                first: id,
                read_only: tensor.origin.read_only.map(|_| id),
                ..Default::default()
            };
            for &read in tensor.uses.iter().filter(|&&operand| survey.needs_elements(operand)) {
                live_ranges(survey, read).into_iter().for_each(|range| set.claims.push(range));
            }
            set
        };
        let sets: Vec<AliasSet> = survey.tensors.iter().enumerate().map(alone).collect();
        let mut all = AliasSets { parents: (0..sets.len()).collect(), sets };
        for (id, tensor) in survey.tensors.iter().enumerate() {
            tensor.origin.shares_with.iter().for_each(|&other| all.join(survey, id, survey.id(other)));
        }
        all
    }

    pub fn root(&self, mut tensor: TensorId) -> TensorId {
        while self.parents[tensor] != tensor {
            tensor = self.parents[tensor];
        }
        tensor
    }

    pub fn of(&self, tensor: TensorId) -> &AliasSet {
        &self.sets[self.root(tensor)]
    }

    /// What speaks against using the operand `id` in place.
    pub fn conflict(&self, survey: &Survey, judge: &mut Judge, id: OperandId) -> Option<Conflict> {
        let operand = &survey.operands[id];
        let members = std::iter::once(&operand.tensor).chain(&operand.aliases);
        let mut roots: SmallVec<[TensorId; 2]> = members.map(|&tensor| self.root(tensor)).collect();
        roots.sort_unstable_by_key(|&root| (self.sets[root].weight(), root));
        roots.dedup();
        let sets = || roots.iter().map(|&root| &self.sets[root]);

        let own_write = operand.writes.then_some(id);
        let write = own_write.or_else(|| sets().find_map(|set| Some(set.writes.first()?.1)))?;
        if let Some(tensor) = sets().find_map(|set| set.read_only) {
            return Some(Conflict::ReadOnly { tensor, write });
        }
        let racing =
            own_write.filter(|&write| races(survey, write)).or_else(|| sets().find_map(|set| set.racing_write));
        if let Some(write) = racing {
            return Some(Conflict::Race { write });
        }
        if let Some(conflict) =
            own_write.and_then(|it| sets().find_map(|set| set.conflict_with_write(judge, operand.place, it)))
        {
            return Some(conflict);
        }
        for (position, larger) in sets().enumerate() {
            if let Some(conflict) = sets().take(position).find_map(|smaller| larger.conflict_with_set(judge, smaller)) {
                return Some(conflict);
            }
        }
        exclusive_claim(survey, id).and_then(|claim| sets().find_map(|set| set.conflict_with_claim(judge, &claim)))
    }

    pub fn use_in_place(&mut self, survey: &Survey, id: OperandId) {
        let operand = &survey.operands[id];
        operand.aliases.iter().for_each(|&alias| self.join(survey, operand.tensor, alias));
        if operand.writes {
            let root = self.root(operand.tensor);
            let set = &mut self.sets[root];
            set.writes.insert((operand.place, id));
            set.racing_write = set.racing_write.or(races(survey, id).then_some(id));
            exclusive_claim(survey, id).into_iter().for_each(|claim| set.claims.push(claim));
        }
    }

    fn join(&mut self, survey: &Survey, left: TensorId, right: TensorId) {
        let mut roots = [left, right].map(|tensor| self.root(tensor));
        roots.sort_unstable_by_key(|&root| self.sets[root].weight());
        let [smaller, larger] = roots;
        if smaller == larger {
            return;
        }
        self.parents[smaller] = larger;
        let (from, to) = (std::mem::take(&mut self.sets[smaller]), &mut self.sets[larger]);
        from.claims.all().iter().for_each(|&claim| to.claims.push(claim));
        to.writes.extend(from.writes);
        to.members += from.members;
        to.racing_write = to.racing_write.or(from.racing_write);
        let place = |&tensor: &TensorId| survey.tensors[tensor].place;
        to.read_only = to.read_only.into_iter().chain(from.read_only).max_by_key(place);
        to.first = std::cmp::min_by_key(to.first, from.first, place);
    }
}

/// Whether `write` stands in a parallel region, and its destination may come from outside that.
fn races(survey: &Survey, write: OperandId) -> bool {
    let operand = &survey.operands[write];
    let root = &survey.tensors[survey.tensors[operand.tensor].root];
    survey.places[operand.place].parallel_region.is_some_and(|region| root.place < region)
}

fn exclusive_claim(survey: &Survey, id: OperandId) -> Option<Interval<Claim>> {
    let operand = &survey.operands[id];
    let (first, last) = (operand.place, survey.places[operand.place].end);
    operand.is_exclusive.then_some(Interval { first, last, item: Claim::Exclusive(id) })
}
