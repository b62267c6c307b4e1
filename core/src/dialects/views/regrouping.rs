//! The one reshape that does the work of two.

use std::ops::Range;

use super::reassociation::{Groups, from_lengths};
use crate::ir::{DYNAMIC, static_product};

/// Two steps the same way: `coarse` gathers the groups of `fine`.
pub fn nested(fine: &[Range<usize>], coarse: &[Range<usize>]) -> Groups {
    from_lengths(coarse.iter().map(|group| fine[group.clone()].iter().map(Range::len).sum()))
}

/// Given two ways to group the same dimensions, how `coarse` gathers the groups of `fine`, if it splits none.
pub fn gathered(fine: &[Range<usize>], coarse: &[Range<usize>]) -> Option<Groups> {
    let position = |group: &Range<usize>| {
        let first = fine.binary_search_by_key(&group.start, |part| part.start).ok()?;
        Some(first..fine.binary_search_by_key(&group.end, |part| part.end).ok()? + 1)
    };
    coarse.iter().map(position).collect()
}

/// How `many` collapses into `few`, where each of them collapses into the same shape by its own groups.
pub fn between(many: (&[i64], &[Range<usize>]), few: (&[i64], &[Range<usize>])) -> Option<Groups> {
    if many.1.is_empty() {
        return from_sizes(many.0, few.0);
    }
    let mut lengths = Vec::new();
    for (from, to) in many.1.iter().zip(few.1) {
        let (from, to) = (&many.0[from.clone()], &few.0[to.clone()]);
        // Two unknown sizes can share their product in more than one way.
        if dynamic_count(from) > 1 && dynamic_count(to) > 1 {
            return None;
        }
        let groups = if from == to { from_lengths(vec![1; to.len()]) } else { from_sizes(from, to)? };
        lengths.extend(groups.iter().map(Range::len));
    }
    Some(from_lengths(lengths))
}

pub fn dynamic_count(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// The groups that the sizes alone call for: searches from both ends must agree on all but dimensions of size 1.
fn from_sizes(many: &[i64], few: &[i64]) -> Option<Groups> {
    if many.len() <= few.len() || few.is_empty() || many.contains(&0) {
        return None;
    }
    let reversed = |sizes: &[i64]| sizes.iter().rev().copied().collect::<Vec<_>>();
    let (forward, backward) = (earliest_starts(many, few)?, earliest_starts(&reversed(many), &reversed(few))?);
    let same_starts = forward[1..].iter().zip(backward[1..].iter().rev()).all(|(&start, &from_end)| {
        let other = many.len() - from_end;
        many[start.min(other)..start.max(other)].iter().all(|&size| size == 1)
    });
    let ends = forward[1..].iter().copied().chain([many.len()]);
    same_starts.then(|| forward.iter().zip(ends).map(|(&start, end)| start..end).collect())
}

/// Where each group starts, if each takes the first dimensions that fit, and a dynamic one also those passed over.
fn earliest_starts(many: &[i64], few: &[i64]) -> Option<Vec<usize>> {
    let (mut starts, mut next, mut is_open) = (Vec::new(), 0, false);
    for &size in few {
        let found = match size {
            DYNAMIC => next..next + many[next..].iter().position(|&size| size == DYNAMIC)? + 1,
            _ => first_run(many, next, size).filter(|run| run.start == next || is_open)?,
        };
        starts.push(found.start);
        (next, is_open) = (found.end, size == DYNAMIC);
    }
    (is_open || many[next..].iter().all(|&size| size == 1)).then_some(starts)
}

/// Of the runs of static sizes from `from` on whose product is `wanted`, the longest of those that end first.
fn first_run(sizes: &[i64], from: usize, wanted: i64) -> Option<Range<usize>> {
    (from + 1..=sizes.len()).find_map(|end| {
        let mut product = 1;
        let fitting = (from..end).rev().filter(|&start| {
            product = static_product(product, sizes[start]);
            product == wanted
        });
        fitting.min().map(|start| start..end)
    })
}
