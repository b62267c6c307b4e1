//! Puts the lines of two sheets side by side, by their keys.

use rustc_hash::FxHashMap;

use super::Remarks;
use super::sheet::{LineKey, Sheet};

/// A row of the panes: a line of either sheet, or of both.
#[derive(Clone, Copy)]
pub struct Pair {
    pub before: Option<usize>,
    pub after: Option<usize>,
}

pub struct Alignment {
    pub rows: Vec<Pair>,
    /// For each line before, the line after that has its key.
    pub forwards: Vec<Option<usize>>,
    pub backwards: Vec<Option<usize>>,
}

pub fn align(before: &Sheet, after: &Sheet, remarks: &Remarks) -> Alignment {
    let forwards = counterparts(before, after, remarks);
    let common: Vec<(usize, usize)> = (0..).zip(&forwards).filter_map(|(old, new)| Some((old, (*new)?))).collect();
    let mut backwards = vec![None; after.lines.len()];
    common.iter().for_each(|&(old, new)| backwards[new] = Some(old));

    // When two lines swap, either could be said to have moved. The journal knows which one did.
    let weight = |old: usize| if remarks.placed.contains(&before.lines[old].key.subject) { 1 } else { 1 << 32 };
    let ends = (before.lines.len(), after.lines.len());
    let (mut rows, mut next) = (Vec::new(), (0, 0));
    for (old, new) in heaviest_rising(&common, ends.1, weight).into_iter().chain([ends]) {
        let (mut lost, mut gained) = (next.0..old, next.1..new);
        let between = std::iter::repeat_with(|| Pair { before: lost.next(), after: gained.next() });
        rows.extend(between.take_while(|row| row.before.is_some() || row.after.is_some()));
        rows.extend(((old, new) != ends).then_some(Pair { before: Some(old), after: Some(new) }));
        next = (old + 1, new + 1);
    }
    Alignment { rows, forwards, backwards }
}

fn counterparts(before: &Sheet, after: &Sheet, remarks: &Remarks) -> Vec<Option<usize>> {
    let mut positions: FxHashMap<LineKey, usize> = after.lines.iter().map(|line| line.key).zip(0..).collect();
    let mut forwards: Vec<_> = before.lines.iter().map(|line| positions.remove(&line.key)).collect();

    // What is left on both sides may have been rebuilt, perhaps more than once.
    let lineage =
        |key: LineKey| LineKey { subject: *remarks.predecessors.get(&key.subject).unwrap_or(&key.subject), ..key };
    let new_lines = after.lines.iter().zip(0..).filter(|(line, _)| positions.contains_key(&line.key));
    let mut rebuilt: FxHashMap<LineKey, usize> = new_lines.map(|(line, new)| (lineage(line.key), new)).collect();
    for (line, new) in before.lines.iter().zip(&mut forwards).filter(|(_, new)| new.is_none()) {
        *new = rebuilt.remove(&line.key);
    }
    forwards
}

/// The heaviest choice of `pairs` whose second members rise, as the first ones do. Those are below `bound`.
pub fn heaviest_rising(pairs: &[(usize, usize)], bound: usize, weight: impl Fn(usize) -> u64) -> Vec<(usize, usize)> {
    if pairs.is_sorted_by_key(|pair| pair.1) {
        return pairs.to_vec();
    }
    // A Fenwick tree over the second members. It holds the weight and the last pair of the best choice so far.
    let mut tree: Vec<(u64, Option<usize>)> = vec![(0, None); bound + 1];
    let best_below = |tree: &[(u64, Option<usize>)], limit: usize| {
        let nodes = std::iter::successors(Some(limit), |&node| (node > 0).then(|| node & (node - 1)));
        nodes.map(|node| tree[node]).max().unwrap_or_default()
    };
    let mut previous = Vec::with_capacity(pairs.len());
    for (index, &(old, new)) in pairs.iter().enumerate() {
        let (total, last) = best_below(&tree, new);
        previous.push(last);
        let (best, mut node) = ((total + weight(old), Some(index)), new + 1);
        while node <= bound {
            tree[node] = tree[node].max(best);
            node += 1 << node.trailing_zeros();
        }
    }
    let chain = std::iter::successors(best_below(&tree, bound).1, |&index| previous[index]);
    let mut chosen: Vec<_> = chain.map(|index| pairs[index]).collect();
    chosen.reverse();
    chosen
}
