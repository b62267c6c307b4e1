//! What two lists have in common, in time that grows with their length however alike their items are.

use imara_diff::{Algorithm, Diff, InternedInput};
use rustc_hash::FxHashMap;

use crate::diff::heaviest_rising;

/// How many items of each list one diff looks at. The time of a diff can grow with the square of this.
const WINDOW: usize = 4096;

/// The positions of a long common subsequence, in order.
pub fn common_subsequence(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let ends = (old.len(), new.len());
    let anchors = if old.len().max(new.len()) > WINDOW { anchors(old, new) } else { Vec::new() };
    let (mut pairs, mut start) = (Vec::new(), (0, 0));
    for anchor in anchors.into_iter().chain([ends]) {
        match_by_windows(&old[..anchor.0], &new[..anchor.1], start, &mut pairs);
        pairs.extend((anchor != ends).then_some(anchor));
        start = (anchor.0 + 1, anchor.1 + 1);
    }
    pairs
}

/// Where the items stand that each of two lists has once. The entries are small, so that long lists stay in the cache.
pub struct OnlyPlaces(FxHashMap<u64, [u32; 2]>);

impl OnlyPlaces {
    const NOWHERE: u32 = u32::MAX;
    const SEVERAL: u32 = u32::MAX - 1;

    /// Each list gives its items after their places.
    pub fn of(lists: [impl Iterator<Item = (usize, u64)>; 2]) -> OnlyPlaces {
        let ([old, new], mut places) = (lists, FxHashMap::<u64, [u32; 2]>::default());
        let note = |only: &mut u32, place| *only = if *only == Self::NOWHERE { place as u32 } else { Self::SEVERAL };
        old.for_each(|(place, item)| note(&mut places.entry(item).or_insert([Self::NOWHERE; 2])[0], place));
        new.for_each(|(place, item)| places.get_mut(&item).into_iter().for_each(|both| note(&mut both[1], place)));
        OnlyPlaces(places)
    }

    pub fn in_both(&self, item: u64) -> Option<(usize, usize)> {
        let &[old, new] = self.0.get(&item)?;
        (old.max(new) < Self::SEVERAL).then_some((old as usize, new as usize))
    }
}

/// The most items that stand once in each list, and in the same order in both.
fn anchors(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let places = OnlyPlaces::of([old, new].map(|items| items.iter().copied().enumerate()));
    let unique: Vec<_> = old.iter().filter_map(|&item| places.in_both(item)).collect();
    heaviest_rising(&unique, new.len(), |_| 1)
}

/// Adds the pairs from `start` on. Those late in a window are left to the next, which sees what follows them.
fn match_by_windows(old: &[u64], new: &[u64], mut start: (usize, usize), pairs: &mut Vec<(usize, usize)>) {
    while start.0 < old.len() && start.1 < new.len() {
        let left = (old.len() - start.0, new.len() - start.1);
        let mut found = diff(&old[start.0..][..left.0.min(WINDOW)], &new[start.1..][..left.1.min(WINDOW)]);
        let is_last = left.0.max(left.1) <= WINDOW;
        if !is_last {
            found.truncate(1 + found.partition_point(|&(old, new)| old.max(new) < WINDOW / 2));
        }
        pairs.extend(found.iter().map(|&(old, new)| (start.0 + old, start.1 + new)));
        start = match found.last() {
            _ if is_last => return,
            Some(&(old, new)) => (start.0 + old + 1, start.1 + new + 1),
            None if left.0 > left.1 => (start.0 + WINDOW / 2, start.1),
            None => (start.0, start.1 + WINDOW / 2),
        };
    }
}

fn diff(old: &[u64], new: &[u64]) -> Vec<(usize, usize)> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let diff = Diff::compute(Algorithm::Histogram, &input);
    let kept_olds = (0..old.len()).filter(|&place| !diff.is_removed(place as u32));
    kept_olds.zip((0..new.len()).filter(|&place| !diff.is_added(place as u32))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn insertions_into_a_long_list_cost_no_match() {
        let mut random = fastrand::Rng::with_seed(1);
        for kinds in [3, 1000, u64::MAX / 2] {
            let old: Vec<u64> = (0..5 * WINDOW).map(|_| random.u64(..kinds)).collect();
            let mut new = old.clone();
            for length in [1, 7, 300, 3 * WINDOW] {
                let place = random.usize(..new.len());
                new.splice(place..place, vec![u64::MAX; length]);
            }
            let pairs = common_subsequence(&old, &new);
            assert!(pairs.iter().all(|&(one, other)| old[one] == new[other]));
            assert!(pairs.is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1));
            assert!(pairs.len() * 100 >= old.len() * 99, "{} of {} kinds", pairs.len(), kinds);
        }
    }
}
