//! A growing set of intervals that tells quickly which of them hold a point.

use std::collections::BTreeSet;

/// Up to this many intervals are searched one by one.
const FEW: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Interval<T> {
    pub first: usize,
    pub last: usize,
    pub item: T,
}

/// A centred interval tree over all numbers. An interval belongs to the smallest aligned power-of-two range that holds
/// it, so it spans that range's middle, and a point in the range need only be compared with one of its ends.
pub(super) struct Intervals<T> {
    all: Vec<Interval<T>>,
    /// For each interval and each half of its range: the level, the half's number, the end that lies there, the interval.
    ends: BTreeSet<(u32, usize, usize, usize)>,
    /// A bit for each level that is in use.
    levels: u64,
}

impl<T> Default for Intervals<T> {
    fn default() -> Self {
        Intervals { all: Vec::new(), ends: BTreeSet::new(), levels: 0 }
    }
}

impl<T: Copy> Intervals<T> {
    pub fn all(&self) -> &[Interval<T>] {
        &self.all
    }

    pub fn push(&mut self, interval: Interval<T>) {
        self.all.push(interval);
        let unindexed = match self.all.len().cmp(&(FEW + 1)) {
            std::cmp::Ordering::Less => return,
            std::cmp::Ordering::Equal => 0,
            std::cmp::Ordering::Greater => self.all.len() - 1,
        };
        for (number, &Interval { first, last, .. }) in self.all.iter().enumerate().skip(unindexed) {
            let level = (first ^ last).checked_ilog2().unwrap_or(0);
            self.levels |= 1 << level;
            self.ends.extend([first, last].map(|end| (level, end >> level, end, number)));
        }
    }

    /// The first thing that `pick` makes of an interval that holds `point`.
    pub fn find_at<R>(&self, point: usize, mut pick: impl FnMut(T) -> Option<R>) -> Option<R> {
        if self.all.len() <= FEW {
            return self.all.iter().filter(|it| (it.first..=it.last).contains(&point)).find_map(|it| pick(it.item));
        }
        (0..usize::BITS).filter(|level| self.levels >> level & 1 == 1).find_map(|level| {
            let half = point >> level;
            let (least, most) = if half & 1 == 0 { (0, point) } else { (point, usize::MAX) };
            let mut ends = self.ends.range((level, half, least, 0)..=(level, half, most, usize::MAX));
            ends.find_map(|&(.., number)| pick(self.all[number].item))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_point_finds_just_the_intervals_that_hold_it() {
        let (mut random, mut intervals) = (fastrand::Rng::with_seed(1), Intervals::default());
        for item in 0..200 {
            let first = random.usize(..300);
            intervals.push(Interval { first, last: first + random.usize(..1 << (item % 8)), item });
            let (point, mut found) = (random.usize(..400), Vec::new());
            intervals.find_at(point, |item| {
                found.push(item);
                None::<()>
            });
            found.sort_unstable();
            let holding = intervals.all().iter().filter(|it| (it.first..=it.last).contains(&point));
            assert_eq!(found, holding.map(|it| it.item).collect::<Vec<_>>());
        }
    }
}
