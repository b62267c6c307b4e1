//! Which inputs a proof covers, and the cases that it takes to cover them.

use std::fmt;

use rustc_hash::FxHashSet;

use super::case::{Case, Subject};
use super::{Budget, Failure};
use crate::exec::{Dims, Shape};
use crate::ir::DYNAMIC;

/// Dynamic sizes are tried from zero up to this.
const LARGEST_SIZE: i64 = 8;
/// How many rounds of a loop are followed if the input decides their number. Each is tried if the last left inputs over.
const ROUNDS: [u32; 3] = [8, 72, 300];

/// What a proof leaves out. With nothing left out, it holds for all inputs.
#[derive(Clone, Copy, Default, PartialEq, Eq, Debug)]
pub struct Coverage {
    pub largest_size: Option<i64>,
    pub has_one_layout: bool,
    pub most_rounds: Option<u32>,
    pub needs_no_overlap: bool,
    pub needs_no_overflow: bool,
}

impl Coverage {
    /// Whether it leaves out inputs for want of work, and not by the rules that all of the check goes by.
    pub fn is_bounded(self) -> bool {
        self.largest_size.is_some() || self.has_one_layout || self.most_rounds.is_some()
    }

    /// What both cover.
    pub fn and(self, other: Coverage) -> Coverage {
        Coverage {
            largest_size: self.largest_size.into_iter().chain(other.largest_size).min(),
            has_one_layout: self.has_one_layout || other.has_one_layout,
            most_rounds: self.most_rounds.into_iter().chain(other.most_rounds).min(),
            needs_no_overlap: self.needs_no_overlap || other.needs_no_overlap,
            needs_no_overflow: self.needs_no_overflow || other.needs_no_overflow,
        }
    }
}

impl fmt::Display for Coverage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let clauses = [
            Some(
                if self.largest_size.is_some() || self.has_one_layout { "for all contents" } else { "for all inputs" }
                    .to_owned(),
            ),
            self.largest_size.map(|size| format!("at sizes up to {size}")),
            self.has_one_layout.then(|| "with one choice of strides and offsets".to_owned()),
            self.most_rounds.map(|rounds| format!("up to {rounds} rounds of each loop or recursion")),
            self.needs_no_overlap.then(|| "where buffers are the same or apart".to_owned()),
            self.needs_no_overflow.then(|| "where affine arithmetic does not overflow".to_owned()),
        ];
        f.write_str(&clauses.into_iter().flatten().collect::<Vec<_>>().join(", "))
    }
}

impl Subject<'_> {
    /// Proves as much as the budget allows. A counterexample at any size outranks what was proved at smaller ones.
    pub fn cover(&self, budget: &Budget) -> Result<Coverage, Failure> {
        let shapes = || self.signature(0).inputs.iter().filter_map(|(_, sort)| sort.shape());
        let stated: Vec<Dims> = self.stated_sizes()?;
        let has_open_layout =
            |shape: &Shape| shape.layout.as_ref().is_some_and(|it| it.1 == DYNAMIC || it.0.contains(&DYNAMIC));
        let start = Coverage { has_one_layout: shapes().any(|shape| has_open_layout(shape)), ..Coverage::default() };
        let mut best = Err(Failure::Budget);
        if stated.iter().flatten().all(|&size| size != DYNAMIC) {
            for most_rounds in ROUNDS {
                match self.cover_sharing(stated.clone(), most_rounds, budget) {
                    Ok(coverage) if coverage.most_rounds.is_none() => return Ok(start.and(coverage)),
                    Ok(coverage) => best = Ok(start.and(coverage)),
                    Err(failure) => return keep(best, failure),
                }
            }
            return best;
        }
        let mut so_far = start;
        for largest in 0..=LARGEST_SIZE {
            match self.cover_sizes(&stated, largest, budget) {
                Ok(coverage) => so_far = so_far.and(coverage),
                Err(failure) => return keep(best, failure),
            }
            if largest > 0 {
                best = Ok(Coverage { largest_size: Some(largest), ..so_far });
            }
        }
        best
    }

    fn stated_sizes(&self) -> Result<Vec<Dims>, Failure> {
        let sizes = self
            .signature(0)
            .inputs
            .iter()
            .map(|(_, sort)| sort.shape().map_or(Some(Dims::new()), |it| it.sizes.clone()));
        sizes.collect::<Option<_>>().ok_or(Failure::Other("has an argument of unknown rank"))
    }

    /// Covers each choice of dynamic sizes in which the largest is `largest`.
    fn cover_sizes(&self, stated: &[Dims], largest: i64, budget: &Budget) -> Result<Coverage, Failure> {
        let mut chosen = vec![0; stated.iter().flatten().filter(|&&size| size == DYNAMIC).count()];
        let mut coverage = Coverage::default();
        loop {
            if chosen.contains(&largest) {
                let (mut sizes, mut next) = (stated.to_vec(), chosen.iter());
                sizes
                    .iter_mut()
                    .flatten()
                    .filter(|size| **size == DYNAMIC)
                    .zip(&mut next)
                    .for_each(|(size, it)| *size = *it);
                coverage = coverage.and(self.cover_sharing(sizes, ROUNDS[0], budget)?);
            }
            let Some(position) = chosen.iter().position(|&size| size < largest) else { return Ok(coverage) };
            chosen[..position].fill(0);
            chosen[position] += 1;
        }
    }

    /// Covers each way in which arguments can be one buffer. Among those that nothing writes, that changes nothing.
    fn cover_sharing(&self, sizes: Vec<Dims>, most_rounds: u32, budget: &Budget) -> Result<Coverage, Failure> {
        let signature = self.signature(0);
        let may_share = |&position: &usize| {
            let promises = signature.promises[position];
            signature.inputs[position].1.is_buffer() && !promises.is_unaliased && !promises.is_out_parameter
        };
        let buffers: Vec<usize> = (0..sizes.len()).filter(may_share).collect();
        budget.spend((buffers.len() as u64).pow(2));
        if budget.is_spent() {
            return Err(Failure::Budget);
        }
        let pairs = buffers.iter().flat_map(|&later| buffers.iter().map(move |&earlier| (earlier, later)));
        let are_alike = |&(a, b): &(usize, usize)| {
            a < b && (signature.inputs[a].0, &sizes[a]) == (signature.inputs[b].0, &sizes[b])
        };
        let pairs: FxHashSet<(usize, usize)> = pairs.filter(are_alike).collect();
        let mut case = Case { leaders: (0..sizes.len()).collect(), sizes, most_rounds };
        let (mut coverage, mut changed) = (Coverage::default(), None);
        loop {
            let is_changed = |position: &usize| changed.as_ref().is_some_and(|it: &Vec<usize>| it.contains(position));
            let mut shared = case.leaders.iter().enumerate().filter(|(position, leader)| position != *leader);
            if changed.is_none() || shared.any(|(position, leader)| is_changed(&position) || is_changed(leader)) {
                budget.spend(200);
                let proved = self.prove(&case, budget)?;
                coverage = coverage.and(Coverage {
                    most_rounds: proved.is_cut_short.then_some(most_rounds),
                    needs_no_overlap: proved.minds_overlap,
                    needs_no_overflow: proved.needs_no_overflow,
                    ..Coverage::default()
                });
                changed.get_or_insert(proved.changed);
            }
            budget.spend(case.leaders.len() as u64);
            if changed.as_ref().is_some_and(Vec::is_empty) || !next_sharing(&mut case.leaders, &pairs) {
                return Ok(coverage);
            }
            if budget.is_spent() {
                return Err(Failure::Budget);
            }
        }
    }
}

/// What was proved so far stands if more could not be, unless that is because of a counterexample.
fn keep(best: Result<Coverage, Failure>, failure: Failure) -> Result<Coverage, Failure> {
    match (best, failure) {
        (Ok(coverage), failure) if !matches!(failure, Failure::Suspect(_)) => Ok(coverage),
        (_, failure) => Err(failure),
    }
}

/// Steps to the next way in which arguments can be one buffer, if there is one. Each argument first stands alone, and
/// then follows each earlier leader in turn that `pairs` allows.
fn next_sharing(leaders: &mut [usize], pairs: &FxHashSet<(usize, usize)>) -> bool {
    for position in (0..leaders.len()).rev() {
        let first = if leaders[position] == position { 0 } else { leaders[position] + 1 };
        let next = (first..position).find(|&leader| leaders[leader] == leader && pairs.contains(&(leader, position)));
        leaders[position] = next.unwrap_or(position);
        if next.is_some() {
            return true;
        }
    }
    false
}
